package org.bulkhead.qosprobe.onos;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.onoscompat.api.BatchReplies;
import org.bulkhead.onoscompat.api.FlowReplication;
import org.bulkhead.qosprobe.analysis.TrialAbortedException;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.experiment.Testbed;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.run.ProbeNetwork;
import org.bulkhead.southbound.api.DesiredFlows;
import org.bulkhead.southbound.api.FlowTable;
import org.bulkhead.southbound.api.SwitchCapability;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterId;

/** One run's rules and meters. Each call waits until the switches have answered. */
@Slf4j
@RequiredArgsConstructor
final class OnosRunFlows implements ProbeNetwork.RunFlows {
    private static final int ANSWER_SECONDS = 20;

    final ProbeRoute route;
    final boolean relaysPacketIns;
    final BatchReplies replies = new BatchReplies();
    private final ProbeSwitches switches;

    private final List<DesiredFlows> desired = new ArrayList<>();
    private final List<Meter> meters = new ArrayList<>();

    @Override
    public Testbed.Confirmation add(List<FlowRule> batch) {
        if (switches.pinner.isPresent()) {
            batch.forEach(this::checkOnCluster);
        }

        Set<FlowRule> refused = new HashSet<>();
        double time = 0;
        for (List<FlowRule> part : bySwitch(batch)) {
            DeviceId device = part.get(0).deviceId();
            replies.expectBarrier(device);
            Testbed.Confirmation answer = await(send(part), device);
            refused.addAll(answer.refused);
            time = replies.confirmationTime(device, answer.time);
        }
        return new Testbed.Confirmation(time, refused, replies.isTableFull(!refused.isEmpty()));
    }

    @Override
    public Optional<MeterId> meter(int kbps) {
        if (!connected().contains(SwitchCapability.METERS)) {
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
        replies.reset();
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

    /** A rule that went through another node would time the cluster instead of the switch. */
    private void checkOnCluster(FlowRule rule) {
        if (!switches.service.isMaster(rule.deviceId())) {
            throw new TrialAbortedException(
                    ProbeFinding.SWITCH_LOST, "%s has another master than the leader.", rule.deviceId());
        }
        if (!FlowReplication.supports(rule.treatment())) {
            throw new TrialAbortedException(
                    ProbeFinding.RULE_REFUSED,
                    "On a cluster, ONOS cannot carry a rule that sets a DSCP. Use a single node for this.");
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

    private Set<SwitchCapability> connected() {
        return switches.service
                .capabilities(route.device())
                .orElseThrow(
                        () -> new TrialAbortedException(ProbeFinding.SWITCH_LOST, "%s disconnected.", route.device()));
    }

    private static Collection<List<FlowRule>> bySwitch(Collection<FlowRule> rules) {
        return rules.stream().collect(Collectors.groupingBy(FlowRule::deviceId)).values();
    }

    private static <T> T await(CompletableFuture<T> answer, DeviceId device) {
        try {
            return Uninterruptibles.getUninterruptibly(answer, ANSWER_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw new TrialAbortedException(
                    ProbeFinding.SWITCH_LOST, "%s did not answer within %d s.", device, ANSWER_SECONDS);
        }
    }
}
