package org.bulkhead.isolation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.cluster.Letter;
import org.bulkhead.common.cluster.Peers;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.onos.RivalApps;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Watches for other apps that would defeat default deny. The packet gate keeps new packets from fwd, and this removes
 * the rules that it has already. Any other app's forwarding rules may be meant, so they are reported and left.
 */
final class RivalWatcher implements AutoCloseable {
    private static final String SUBJECT = "rivals";
    private static final Logger log = LoggerFactory.getLogger(RivalWatcher.class);

    private final FlowRuleService flows;
    private final CoreService core;
    private final ApplicationService apps;
    private final AuditLog audit;
    private final ApplicationId self;
    private final Set<FlowRule> foreign = ConcurrentHashMap.newKeySet();
    private final FlowRuleListener listener = this::onRule;
    private final Teardown running = new Teardown();
    private volatile List<String> warnings = List.of();
    private Predicate<DeviceId> isOurs = any -> true;
    /** Null on a single node. */
    private Peers peers;

    RivalWatcher(FlowRuleService flows, CoreService core, ApplicationService apps, AuditLog audit, ApplicationId self) {
        this.flows = flows;
        this.core = core;
        this.apps = apps;
        this.audit = audit;
        this.self = self;
    }

    /** On a cluster, each node hears only of its own switches' rules, and does so again at each poll. */
    void start(DeviceService devices, Cluster cluster, MastershipService mastership) {
        flows.addListener(listener);
        if (cluster.isSingle()) {
            isOurs = id -> devices.getDevice(id) != null;
            devices.getDevices()
                    .forEach(device -> flows.getFlowEntries(device.id()).forEach(this::note));
            return;
        }
        peers = cluster.peers();
        isOurs = mastership::isLocalMaster;
        running.own(peers.answer(SUBJECT, any -> new Letter(Json.strings(warnings))));
    }

    /** Those of all nodes. */
    List<String> warnings() {
        Set<String> all = new LinkedHashSet<>(warnings);
        if (peers != null) {
            peers.askOthers(SUBJECT, Letter.EMPTY, Duration.ofSeconds(1))
                    .values()
                    .forEach(theirs -> theirs.head.forEach(warning -> all.add(warning.asText())));
        }
        return List.copyOf(all);
    }

    /** Call about once a second. It reads ONOS's storage, so not on the engine's thread. */
    void check() {
        foreign.removeIf(rule -> !isOurs.test(rule.deviceId()));
        Map<String, List<FlowRule>> rulesByApp = new TreeMap<>();
        Map<Short, String> names = new TreeMap<>();
        for (FlowRule rule : foreign) {
            String app = names.computeIfAbsent(rule.appId(), this::name);
            rulesByApp.computeIfAbsent(app, any -> new ArrayList<>()).add(rule);
        }
        List<String> found = new ArrayList<>();
        RivalApps.HARM.forEach((app, harm) -> {
            if (isActive(app)) {
                found.add(app + " is active: " + harm + "; deactivate it");
            }
        });
        rulesByApp.forEach((app, rules) -> {
            if (app.equals(RivalApps.FWD)) {
                flows.removeFlowRules(rules.toArray(new FlowRule[0]));
                // A switch that is away sends no word of this. If it keeps them, its next poll shows them again.
                rules.forEach(foreign::remove);
                report("removed forwarding rules of " + RivalApps.FWD);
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
                && rule.treatment().allInstructions().stream().anyMatch(RivalWatcher::forwards)) {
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
