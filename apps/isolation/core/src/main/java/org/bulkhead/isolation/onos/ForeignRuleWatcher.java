package org.bulkhead.isolation.onos;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.onoscompat.api.ConflictingApps;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.southbound.api.SwitchService;
import org.onosproject.app.ApplicationService;
import org.onosproject.app.ApplicationState;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleEvent;
import org.onosproject.net.flow.FlowRuleListener;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;

/**
 * Watches for other apps that would defeat default deny. {@link PacketIo} keeps new packets from fwd, and this removes
 * the rules that it has already. Any other app's forwarding rules may be meant, so they are reported and left.
 */
@RequiredArgsConstructor
@Slf4j
public final class ForeignRuleWatcher implements AutoCloseable {
    private static final String SUBJECT = "rivals";

    private final FlowRuleService flows;
    private final SwitchService switches;
    private final CoreService core;
    private final ApplicationService apps;
    private final AuditLog audit;
    private final ApplicationId self;
    private final Set<FlowRule> foreign = ConcurrentHashMap.newKeySet();
    private final FlowRuleListener listener = this::onRule;
    private final Lifecycle running = new Lifecycle();
    private volatile List<String> warnings = List.of();
    private Predicate<DeviceId> isOurs = any -> true;
    /** Null on a single node. */
    private ClusterRpc rpc;

    /** On a cluster, each node gets events only for its own switches' rules, and does so again at each poll. */
    public void start(DeviceService devices, ClusterRuntime cluster, MastershipService mastership) {
        flows.addListener(listener);
        if (cluster.isSingle()) {
            isOurs = id -> devices.getDevice(id) != null;
            devices.getDevices()
                    .forEach(device -> flows.getFlowEntries(device.id()).forEach(this::note));
            return;
        }
        rpc = cluster.rpc();
        isOurs = mastership::isLocalMaster;
        running.own(rpc.serve(SUBJECT, any -> ClusterMessage.of(warnings)));
    }

    /** Those of all nodes. */
    public List<String> warnings() {
        Set<String> all = new LinkedHashSet<>(warnings);
        if (rpc != null) {
            rpc.callOthers(SUBJECT, ClusterMessage.EMPTY, Duration.ofSeconds(1))
                    .values()
                    .forEach(theirs -> all.addAll(List.of(theirs.head(String[].class))));
        }
        return List.copyOf(all);
    }

    /** Call about once a second. It reads ONOS's storage, so not on the engine's thread. */
    public void check() {
        foreign.removeIf(rule -> !isOurs.test(rule.deviceId()));
        Map<String, List<FlowRule>> rulesByApp = new TreeMap<>();
        Map<Short, String> names = new TreeMap<>();
        for (FlowRule rule : foreign) {
            String app = names.computeIfAbsent(rule.appId(), this::name);
            rulesByApp.computeIfAbsent(app, any -> new ArrayList<>()).add(rule);
        }
        List<String> found = new ArrayList<>();
        ConflictingApps.HARM.forEach((app, harm) -> {
            if (isActive(app)) {
                found.add(app + " is active: " + harm + "; deactivate it");
            }
        });
        rulesByApp.forEach((app, rules) -> {
            if (app.equals(ConflictingApps.FWD)) {
                switches.removeForeignFlows(rules);
                // A switch that is away sends no word of this. If it keeps them, its next poll shows them again.
                rules.forEach(foreign::remove);
                report("removed forwarding rules of " + ConflictingApps.FWD);
            } else if (!app.startsWith("org.bulkhead.")) {
                found.add(app + " has rules that forward traffic which isolation never sees; remove them");
            }
        });
        found.stream().filter(warning -> !warnings.contains(warning)).forEach(this::report);
        warnings = List.copyOf(found);
    }

    @Override
    public void close() {
        flows.removeListener(listener);
        running.close();
    }

    private void onRule(FlowRuleEvent event) {
        switch (event.type()) {
            case RULE_ADD_REQUESTED:
            case RULE_ADDED:
            case RULE_UPDATED:
                note(event.subject());
                break;
            default:
                foreign.remove(event.subject());
        }
    }

    private void note(FlowRule rule) {
        if (rule.appId() != self.id()
                && rule.treatment().allInstructions().stream().anyMatch(ForeignRuleWatcher::forwards)) {
            foreign.add(rule);
        }
    }

    private static boolean forwards(Instruction instruction) {
        return instruction.type() == Instruction.Type.GROUP
                || instruction instanceof Instructions.OutputInstruction
                        && !((Instructions.OutputInstruction) instruction)
                                .port()
                                .equals(PortNumber.CONTROLLER);
    }

    private String name(short app) {
        ApplicationId id = core.getAppId(app);
        return id == null ? "the app with id " + app : id.name();
    }

    private boolean isActive(String app) {
        ApplicationId id = apps.getId(app);
        return id != null && apps.getState(id) == ApplicationState.ACTIVE;
    }

    private void report(String warning) {
        log.error("Default deny is at risk: {}", warning);
        audit.record(new AuditEvent(AuditEvent.Stream.ALERTS, "rival", Actor.SYSTEM, warning));
    }
}
