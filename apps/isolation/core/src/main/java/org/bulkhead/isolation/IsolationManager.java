package org.bulkhead.isolation;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.MoreExecutors;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.bulkhead.common.Problem;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.onos.FlowRuleSouthbound;
import org.bulkhead.common.onos.TableWatcher;
import org.bulkhead.common.profile.SwitchProfiles;
import org.bulkhead.common.store.Shelf;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.SteeringService;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.context.Effects;
import org.bulkhead.isolation.context.Settings;
import org.bulkhead.isolation.engine.Engine;
import org.bulkhead.isolation.path.EqualCostChooser;
import org.bulkhead.isolation.path.PathRules;
import org.bulkhead.isolation.policy.Policy;
import org.bulkhead.isolation.storage.Storage;
import org.onlab.util.SafeRecurringTask;
import org.onlab.util.Tools;
import org.onosproject.app.ApplicationService;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cluster.ClusterService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.packet.PacketService;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.store.service.StorageService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects the engine to ONOS. Its properties are described in IsolationManager.cfgdef. */
@Component(
        immediate = true,
        service = {})
public final class IsolationManager {
    private static final long TICK_MILLIS = 100;
    private static final long WATCH_MILLIS = 1_000;
    private static final Logger log = LoggerFactory.getLogger(IsolationManager.class);

    @Reference
    CoreService core;

    @Reference
    ClusterService cluster;

    @Reference
    ApplicationService apps;

    @Reference
    ComponentConfigService config;

    @Reference
    StorageService stores;

    @Reference
    DeviceService devices;

    @Reference
    LinkService links;

    @Reference
    FlowRuleService flows;

    @Reference
    PacketService packets;

    @Reference
    OpenFlowController controller;

    @Reference
    AuditLog audit;

    @Reference
    MeterService meters;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile SwitchProfiles profiles;

    /** How to undo what has been started, last thing first. */
    private final Deque<AutoCloseable> started = new ArrayDeque<>();

    private final SecureRandom random = new SecureRandom();
    private EngineThread thread;

    @Activate
    void activate(BundleContext bundle, Map<String, Object> properties) {
        try {
            start(bundle, properties);
            log.info("Started");
        } catch (RuntimeException e) {
            log.error("Isolation cannot start, and lets nothing through: {}", e.getMessage());
            deactivate();
            throw e;
        }
    }

    @Modified
    void configure(Map<String, Object> properties) {
        try {
            Settings settings = new Settings(Maps.transformValues(properties, String::valueOf));
            thread.post((engine, now) -> engine.configure(settings));
        } catch (Problem e) {
            log.error("The settings stay as they were. {}", e.getMessage());
        }
    }

    @Deactivate
    void deactivate() {
        while (!started.isEmpty()) {
            try {
                started.pop().close();
            } catch (Exception e) {
                log.warn("A part of isolation did not stop cleanly: {}", e.toString());
            }
        }
    }

    private void start(BundleContext bundle, Map<String, Object> properties) {
        if (cluster.getNodes().size() > 1) {
            // Each node would judge from its own memory, and go on honouring what another had revoked.
            throw new IllegalStateException("it runs on a single ONOS node, and this is a cluster");
        }
        ApplicationId app = core.registerApplication("org.bulkhead.isolation");
        // Rules that no connection of ours stands behind could never be revoked.
        FlowRuleSouthbound.removeAll(flows, app);
        started.push(() -> FlowRuleSouthbound.removeAll(flows, app));

        Storage storage = new Storage(name -> Shelf.in(stores, name), executor("storage"));
        Policy policy = storage.loadPolicy();
        PacketGate gate = new PacketGate(packets);
        Context context = new Context(policy, effects(gate));
        thread = new EngineThread(
                flows,
                installer -> new Engine(
                        context,
                        storage,
                        installer,
                        new EqualCostChooser(),
                        new PathRules(app),
                        this::newId,
                        System.currentTimeMillis()));
        started.push(thread);
        configure(properties);
        config.registerProperties(getClass());
        started.push(() -> config.unregisterProperties(getClass(), false));

        FabricWatcher fabric = new FabricWatcher(devices, links, controller, thread);
        started.push(fabric);
        fabric.start();
        TableWatcher tables = new TableWatcher(
                controller,
                app,
                thread.installer(),
                thread,
                (device, reports) -> thread.post((engine, now) -> engine.onReports(reports, now)));
        controller.addEventListener(tables);
        started.push(() -> controller.removeEventListener(tables));
        RivalWatcher rivals = new RivalWatcher(flows, core, apps, audit, app);
        started.push(rivals);
        rivals.start(devices.getDevices());

        ScheduledExecutorService timer = executor("timer");
        repeat(timer, thread::tick, TICK_MILLIS);
        repeat(timer, tables::pollSilentSwitches, WATCH_MILLIS);
        repeat(executor("rivals"), rivals::check, WATCH_MILLIS);

        Intercepts intercepts = new Intercepts(packets, flows, app);
        started.push(gate);
        gate.start(thread::offer);
        started.push(intercepts);
        intercepts.start();
        Administration service = new Administration(
                thread, storage, audit, rivals::warnings, new TableVerifier(controller, thread, app), policy);
        started.push(bundle.registerService(IsolationService.class, service, null)::unregister);
        SteeringService steering = steerer -> new SteeringSession(thread, steerer);
        started.push(bundle.registerService(SteeringService.class, steering, null)::unregister);

        ClassMeters classMeters = new ClassMeters(meters, app);
        started.push(classMeters);
        EquipmentWatcher equipment = new EquipmentWatcher(devices, () -> profiles, classMeters, thread);
        repeat(executor("equipment"), () -> equipment.check(service.policy()), WATCH_MILLIS);
    }

    private Effects effects(PacketGate gate) {
        return new Effects() {
            @Override
            public void emit(ConnectPoint port, byte[] frame) {
                gate.emit(port, frame);
            }

            @Override
            public void audit(AuditEvent event) {
                audit.record(event);
            }
        };
    }

    private ScheduledExecutorService executor(String job) {
        ScheduledExecutorService executor =
                Executors.newSingleThreadScheduledExecutor(Tools.namedThreads("bulkhead-isolation-" + job));
        started.push(() -> MoreExecutors.shutdownAndAwaitTermination(executor, 10, TimeUnit.SECONDS));
        return executor;
    }

    private static void repeat(ScheduledExecutorService executor, Runnable task, long millis) {
        executor.scheduleWithFixedDelay(SafeRecurringTask.wrap(task), millis, millis, TimeUnit.MILLISECONDS);
    }

    private String newId() {
        return String.format("%016x", random.nextLong());
    }
}
