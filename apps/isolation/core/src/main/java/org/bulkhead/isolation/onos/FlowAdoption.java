package org.bulkhead.isolation.onos;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.routing.SelectGroup;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.FlowDump;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.FlowTableMonitor;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.SwitchTables;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;

/** Reads the flows that an earlier run or leader left in the switches, and hands them to the engine, once. */
@RequiredArgsConstructor
@Slf4j
final class FlowAdoption {
    /** A switch whose master has just died does not answer, and is asked again. */
    private static final int READ_SECONDS = 3;

    private final ApplicationId app;
    private final SwitchTables tables;
    private final FlowTableMonitor monitor;
    private final EngineLoop loop;
    /** Tells the engine which switches can track, without which it would not need their flows. */
    private final Runnable reportTrackers;

    private volatile boolean done;

    boolean isDone() {
        return done;
    }

    /** Call it several times a second. */
    void finishIfDue() {
        if (!done && loop.call((engine, now) -> engine.recovery.isDue(now))) {
            finish(false);
        }
    }

    /** Before a change that may take access away, which must not wait for the rest of the topology. */
    void finishNow() {
        finish(true);
    }

    private synchronized void finish(boolean atOnce) {
        if (done) {
            return;
        }
        Set<DeviceId> switches = tables.switches();
        reportTrackers.run();
        Map<DeviceId, FlowDump> dumps = SwitchReplies.collect(switches, tables::readFlows, READ_SECONDS);
        List<InstalledFlow> own = dumps.values().stream()
                .flatMap(dump -> dump.flows().stream())
                .filter(flow -> FlowStats.appOf(flow.cookie) == app.id())
                .collect(Collectors.toList());
        if (!atOnce && !loop.call((engine, now) -> engine.recovery.isDue(own, dumps.keySet(), now))) {
            return;
        }
        Set<DeviceId> unread = Sets.difference(switches, dumps.keySet());
        if (!unread.isEmpty()) {
            log.warn("Taking the flows over without those of {}, which did not answer", unread);
        }
        Map<DeviceId, Map<Integer, List<List<FlowAction>>>> groups = SwitchReplies.collect(
                own.stream()
                        .filter(flow ->
                                FlowAction.groupsIn(flow.applied).stream().anyMatch(SelectGroup::isOne))
                        .map(flow -> flow.device)
                        .collect(Collectors.toSet()),
                tables::readGroups,
                READ_SECONDS);
        loop.call((engine, now) -> {
            engine.adoptGroups(own, groups);
            engine.recover(own, now);
            monitor.setAdopting(false);
            return null;
        });
        // ONOS first, or it would put back what is deleted from a switch.
        dumps.keySet().forEach(monitor::removeStoredOrphans);
        dumps.forEach(monitor::flowsReported);
        done = true;
    }
}
