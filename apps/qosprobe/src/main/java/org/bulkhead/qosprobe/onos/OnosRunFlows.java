package org.bulkhead.qosprobe.onos;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.qosprobe.analysis.ProbeFinding;
import org.bulkhead.qosprobe.experiment.Testbed;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.run.ProbeNetwork;
import org.bulkhead.southbound.api.DesiredFlows;
import org.bulkhead.southbound.api.FlowTable;
import org.bulkhead.southbound.api.SwitchCapabilities;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterId;

/** One run's rules and meters. It waits for each batch before the next, because ONOS may reorder them. */
@Slf4j
final class OnosRunFlows implements ProbeNetwork.Access {
    private static final int ANSWER_SECONDS = 20;
    /** ONOS hands out errors and barrier replies on different threads, so an error can come second. */
    private static final int ERROR_MILLIS = 500;

    final ProbeRoute route;
    final boolean relaysPacketIns;
    private final ProbeSwitches switches;

    private final List<DesiredFlows> desired = new ArrayList<>();
    private final List<Meter> meters = new ArrayList<>();
    /** When each switch's latest barrier reply came. ONOS reports a batch as done only some threads later. */
    final Map<DeviceId, Double> barriers = new ConcurrentHashMap<>();

    private volatile CountDownLatch tableFull = new CountDownLatch(1);

    OnosRunFlows(ProbeSwitches switches, ProbeRoute route, boolean relaysPacketIns) {
        this.switches = switches;
        this.route = route;
        this.relaysPacketIns = relaysPacketIns;
    }

    @Override
    public Testbed.Confirmation add(List<FlowRule> batch) {
        switches.pinner.ifPresent(pinner -> batch.forEach(pinner::check));

        Set<FlowRule> refused = new HashSet<>();
        double time = 0;
        for (List<FlowRule> part : bySwitch(batch)) {
            DeviceId device = part.get(0).deviceId();
            barriers.remove(device);
            Testbed.Confirmation answer = await(send(part), device);
            refused.addAll(answer.refused);
            time = Math.min(answer.time, barriers.getOrDefault(device, answer.time));
        }
        boolean full = Uninterruptibles.awaitUninterruptibly(
                tableFull, refused.isEmpty() ? 0 : ERROR_MILLIS, TimeUnit.MILLISECONDS);
        return new Testbed.Confirmation(time, refused, full);
    }

    @Override
    public Optional<MeterId> meter(int kbps) {
        if (!connected().meters) {
            return Optional.empty();
        }
        // A burst of a tenth of a second is enough for a paced flow, and is spent before anything is judged.
        Meter meter = switches.meters.submit(route.device(), kbps, kbps / 10);
        meters.add(meter);
        return Optional.of((MeterId) meter.meterCellId());
    }

    @Override
    public List<Long> readTable() {
        connected();
        return await(switches.service.localTables().readFlows(route.device()), route.device()).stats().stream()
                .filter(flow -> flow.table == FlowTable.INGRESS.id)
                .map(flow -> flow.cookie)
                .collect(Collectors.toList());
    }

    @Override
    public void removeRules() {
        switches.reconcile(flows -> desired.forEach(flows::withdraw));
        desired.clear();
        for (DeviceId device : route.devices()) {
            CompletableFuture<Void> settled = new CompletableFuture<>();
            switches.reconcile(flows -> flows.whenSettled(device, () -> settled.complete(null)));
            try {
                await(settled, device);
            } catch (RuntimeException e) {
                log.warn(
                        "{} did not confirm the removal of a run's rules, which will time out: {}",
                        device,
                        e.toString());
            }
        }
        tableFull = new CountDownLatch(1);
    }

    @Override
    public void close() {
        try {
            removeRules();
            meters.forEach(switches.meters::withdraw);
        } finally {
            switches.open.remove(this);
        }
    }

    void noteFullTable(DeviceId device) {
        if (route.devices().contains(device)) {
            tableFull.countDown();
        }
    }

    /** Each flow has an owner of its own, so that a refusal names it. */
    private CompletableFuture<Testbed.Confirmation> send(List<FlowRule> batch) {
        CompletableFuture<Testbed.Confirmation> answer = new CompletableFuture<>();
        Set<FlowRule> refused = new HashSet<>();
        switches.reconcile(flows -> {
            batch.forEach(rule -> desired.add(flows.replace(null, List.of(rule), reason -> refused.add(rule))));
            flows.whenSettled(
                    batch.get(0).deviceId(),
                    () -> answer.complete(
                            new Testbed.Confirmation(switches.clock.getAsDouble(), Set.copyOf(refused), false)));
        });
        return answer;
    }

    private SwitchCapabilities connected() {
        return switches.service
                .capabilities(route.device())
                .orElseThrow(() -> ProbeFinding.SWITCH_LOST
                        .because("%s disconnected.", route.device())
                        .stop());
    }

    private static Collection<List<FlowRule>> bySwitch(Collection<FlowRule> rules) {
        return rules.stream().collect(Collectors.groupingBy(FlowRule::deviceId)).values();
    }

    private static <T> T await(CompletableFuture<T> answer, DeviceId device) {
        try {
            return Uninterruptibles.getUninterruptibly(answer, ANSWER_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw ProbeFinding.SWITCH_LOST
                    .because("%s did not answer within %d s.", device, ANSWER_SECONDS)
                    .stop();
        }
    }
}
