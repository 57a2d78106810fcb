package org.bulkhead.qosprobe.onos;

import com.google.common.collect.Lists;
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
import org.bulkhead.qosprobe.analysis.Finding;
import org.bulkhead.qosprobe.experiment.Rig;
import org.bulkhead.qosprobe.job.Network;
import org.bulkhead.qosprobe.plan.Route;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterId;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFBarrierReply;
import org.projectfloodlight.openflow.protocol.OFFlowModFailedCode;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.errormsg.OFFlowModFailedErrorMsg;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run's rules and meters. It waits for each batch before the next, because ONOS may reorder them. */
final class SwitchAccess implements Network.Access {
    private static final int ANSWER_SECONDS = 20;
    /** ONOS hands out errors and barrier replies on different threads, so an error can come second. */
    private static final int ERROR_MILLIS = 500;

    private static final int REMOVAL_BATCH = 1_000;
    private static final Logger log = LoggerFactory.getLogger(SwitchAccess.class);

    final Route route;
    final boolean relaysPacketIns;
    private final Switches switches;
    private final Set<FlowRule> rules = new HashSet<>();
    private final List<Meter> meters = new ArrayList<>();
    /** When each switch's latest barrier reply came. ONOS reports a batch as done only some threads later. */
    private final Map<DeviceId, Double> barriers = new ConcurrentHashMap<>();

    private volatile CountDownLatch tableFull = new CountDownLatch(1);
    private volatile CompletableFuture<List<Long>> table = new CompletableFuture<>();

    private volatile long tableXid = -1;

    SwitchAccess(Switches switches, Route route, boolean relaysPacketIns) {
        this.switches = switches;
        this.route = route;
        this.relaysPacketIns = relaysPacketIns;
    }

    @Override
    public Rig.Confirmation add(List<FlowRule> batch) {
        switches.custody.ifPresent(custody -> batch.forEach(custody::check));
        rules.addAll(batch);
        Set<FlowRule> refused = new HashSet<>();
        double time = 0;
        for (List<FlowRule> part : bySwitch(batch)) {
            DeviceId device = part.get(0).deviceId();
            barriers.remove(device);
            Rig.Confirmation answer = await(send(part, true), device);
            refused.addAll(answer.refused);
            time = Math.min(answer.time, barriers.getOrDefault(device, answer.time));
        }
        boolean full = Uninterruptibles.awaitUninterruptibly(
                tableFull, refused.isEmpty() ? 0 : ERROR_MILLIS, TimeUnit.MILLISECONDS);
        return new Rig.Confirmation(time, refused, full);
    }

    @Override
    public Optional<MeterId> meter(int kbps) {
        OpenFlowSwitch sw = connected();
        if (sw.getMeterFeatures() == null || sw.getMeterFeatures().getMaxMeter() == 0) {
            return Optional.empty();
        }
        // A burst of a tenth of a second is enough for a paced flow, and is spent before anything is judged.
        Meter meter = switches.meters.submit(route.device(), kbps, kbps / 10);
        meters.add(meter);
        return Optional.of((MeterId) meter.meterCellId());
    }

    @Override
    public List<Long> readTable() {
        OpenFlowSwitch sw = connected();
        table = new CompletableFuture<>();
        // All tables: ONOS reads every reply, and takes a rule that is not in it for lost.
        OFMessage request = sw.factory()
                .buildFlowStatsRequest()
                .setMatch(sw.factory().matchWildcardAll())
                .setTableId(TableId.ALL)
                .setOutPort(OFPort.ANY)
                .build();
        tableXid = request.getXid();
        sw.sendMsg(request);
        return await(table, route.device());
    }

    @Override
    public void removeRules() {
        for (List<FlowRule> all : bySwitch(rules)) {
            DeviceId device = all.get(0).deviceId();
            try {
                Lists.partition(all, REMOVAL_BATCH).forEach(part -> await(send(part, false), device));
            } catch (RuntimeException e) {
                log.warn(
                        "{} did not confirm the removal of a run's rules, which will time out: {}",
                        device,
                        e.toString());
            }
            switches.southbound.disown(device, Set.copyOf(all));
        }
        rules.clear();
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

    /** ONOS's flow service tells neither why a rule failed nor what a table really holds. */
    void hear(DeviceId device, OFMessage message) {
        if (message instanceof OFBarrierReply) {
            barriers.put(device, switches.clock.getAsDouble());
        } else if (message instanceof OFFlowModFailedErrorMsg && route.devices().contains(device)) {
            if (((OFFlowModFailedErrorMsg) message).getCode() == OFFlowModFailedCode.TABLE_FULL) {
                tableFull.countDown();
            }
        } else if (message instanceof OFFlowStatsReply
                && device.equals(route.device())
                && message.getXid() == tableXid) {
            table.complete(((OFFlowStatsReply) message)
                    .getEntries().stream()
                            .filter(entry -> entry.getTableId().equals(TableId.ZERO))
                            .map(entry -> entry.getCookie().getValue())
                            .collect(Collectors.toList()));
        }
    }

    private CompletableFuture<Rig.Confirmation> send(List<FlowRule> batch, boolean add) {
        CompletableFuture<Rig.Confirmation> answer = new CompletableFuture<>();
        switches.southbound.send(
                batch,
                add,
                refused -> answer.complete(new Rig.Confirmation(switches.clock.getAsDouble(), refused, false)));
        return answer;
    }

    private OpenFlowSwitch connected() {
        OpenFlowSwitch sw =
                switches.controller.getSwitch(Dpid.dpid(route.device().uri()));
        if (sw == null) {
            throw Finding.SWITCH_LOST
                    .because("%s disconnected.", route.device())
                    .stop();
        }
        return sw;
    }

    private static Collection<List<FlowRule>> bySwitch(Collection<FlowRule> rules) {
        return rules.stream().collect(Collectors.groupingBy(FlowRule::deviceId)).values();
    }

    private static <T> T await(CompletableFuture<T> answer, DeviceId device) {
        try {
            return Uninterruptibles.getUninterruptibly(answer, ANSWER_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            throw Finding.SWITCH_LOST
                    .because("%s did not answer within %d s.", device, ANSWER_SECONDS)
                    .stop();
        }
    }
}
