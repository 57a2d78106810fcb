package org.bulkhead.isolation;

import com.google.common.collect.ImmutableTable;
import java.security.SecureRandom;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.cluster.Term;
import org.bulkhead.common.flow.RuleInstaller;
import org.bulkhead.common.onos.Channels;
import org.bulkhead.common.onos.FlowRuleSouthbound;
import org.bulkhead.common.onos.Leftovers;
import org.bulkhead.common.onos.TableWatcher;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.SteeringService;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.context.Effects;
import org.bulkhead.isolation.engine.Engine;
import org.bulkhead.isolation.path.EqualCostChooser;
import org.bulkhead.isolation.path.PathRules;
import org.bulkhead.isolation.policy.Policy;
import org.bulkhead.isolation.storage.Storage;
import org.onosproject.net.ConnectPoint;

/** The engine, connected to ONOS for one term of its node as the leader. */
final class EngineRun {
    /** Connections that go idle between two ticks lose their rules together, and new ones wait behind that. */
    private static final long TICK_MILLIS = 50;

    private static final long WATCH_MILLIS = 1_000;

    private final IsolationManager node;
    private final Term term;
    private final boolean single;
    private final Teardown running;
    private final SecureRandom random = new SecureRandom();
    private EngineThread thread;

    EngineRun(IsolationManager node, Term term, Teardown running) {
        this.running = running;
        this.node = node;
        this.term = term;
        single = node.cluster.isSingle();
    }

    void start() {
        Storage storage = new Storage(term::shelf, executor("storage"));
        Policy policy = storage.loadPolicy();
        Administration.checkSupport(policy, single);
        Context context = new Context(policy, effects(node.audit.confirmedBy(storage::stored, term::isCurrent)));
        thread = running.own(new EngineThread(
                this::southbound,
                term,
                executor("pace"),
                installer -> new Engine(
                        context,
                        storage,
                        installer,
                        new EqualCostChooser(),
                        new PathRules(node.app),
                        this::newId,
                        System.currentTimeMillis())));
        node.keepConfigured(thread);
        running.own(() -> node.keepConfigured(null));

        FabricWatcher fabric = running.own(new FabricWatcher(node.devices, node.links, node.controller, thread));
        if (single) {
            fabric.start();
        } else {
            running.own(new ChannelWatcher(node.controller, thread)).start();
            fabric.startWithLinksAlone();
        }
        Channels channels = node.cluster.channels();
        TableWatcher tables = new TableWatcher(
                channels,
                node.app,
                thread.installer(),
                thread,
                (device, reports) -> thread.post((engine, now) -> engine.onReports(reports, now)));
        removeLeftovers(tables);
        running.own(channels.listen(tables));

        ScheduledExecutorService timer = executor("timer");
        Teardown.repeat(timer, thread::tick, TICK_MILLIS);
        Teardown.repeat(timer, tables::pollSilentSwitches, WATCH_MILLIS);
        running.own(node.gate.deliverTo(thread::offer));

        Administration service = new Administration(
                thread,
                storage,
                node.audit,
                node.rivals::warnings,
                new TableVerifier(channels, thread, node.app),
                policy,
                single);
        watchEquipment(service);

        // Last, because a step that failed after this would take a working service away from its users.
        running.own(node.bundle.registerService(IsolationService.class, service, null)::unregister);
        SteeringService steering = steerer -> new SteeringSession(thread, steerer);
        running.own(node.bundle.registerService(SteeringService.class, steering, null)::unregister);
    }

    /** A cluster has no QoS classes, so it is spared ONOS's meter store, which can hang after storage has returned. */
    private void watchEquipment(IsolationService service) {
        EquipmentWatcher.Meters meters = single
                ? running.own(new ClassMeters(node.meters, node.app))::update
                : (classes, switches) -> ImmutableTable.of();
        EquipmentWatcher equipment = new EquipmentWatcher(node.devices, () -> node.profiles, meters, thread);
        Teardown.repeat(executor("equipment"), () -> equipment.check(service.policy()), WATCH_MILLIS);
    }

    /** A last leader's connections get their rules anew, in place, and only then are its other rules removed. */
    private void removeLeftovers(TableWatcher tables) {
        Leftovers leftovers =
                new Leftovers(node.flows, node.devices, node.mastership, node.app, thread.installer(), thread);
        if (!single) {
            Set<Connection> inherited = Inheritance.read(node.devices.getDevices(), leftovers::stored);
            thread.post((engine, now) -> engine.inherit(inherited, now));
        }
        tables.onStray(leftovers::suspect);
        Teardown.repeat(executor("leftovers"), () -> leftovers.sweep(any -> true), WATCH_MILLIS);
    }

    private RuleInstaller.Southbound southbound(Executor loop) {
        if (!single) {
            return FlowRuleSouthbound.of(node.flows, loop, single);
        }
        return new QuietRemoval(
                node.flows,
                node.flowStore,
                node.events,
                node.controller,
                OnosPolls.of(node.config),
                loop,
                executor("removal"),
                System::currentTimeMillis);
    }

    private Effects effects(AuditLog audit) {
        return new Effects() {
            @Override
            public void emit(ConnectPoint port, byte[] frame) {
                if (term.isCurrent()) {
                    node.gate.emit(port, frame);
                }
            }

            @Override
            public void audit(AuditEvent event) {
                audit.record(event);
            }
        };
    }

    private ScheduledExecutorService executor(String job) {
        return running.thread("bulkhead-isolation-" + job);
    }

    private String newId() {
        return String.format("%016x", random.nextLong());
    }
}
