package org.bulkhead.isolation;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.onos.FlowRuleSouthbound;
import org.bulkhead.common.profile.SwitchProfiles;
import org.bulkhead.common.rest.ApiDocs;
import org.bulkhead.isolation.context.Settings;
import org.onosproject.app.ApplicationService;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cfg.ConfigProperty;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.event.EventDeliveryService;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.FlowRuleStore;
import org.onosproject.net.link.LinkService;
import org.onosproject.net.meter.MeterService;
import org.onosproject.net.packet.PacketService;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.rest.ApiDocService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Isolation on every node: takes the packets of the node's switches, and runs the engine while the node leads. Its
 * properties are described in IsolationManager.cfgdef.
 */
@Component(
        immediate = true,
        service = {})
public final class IsolationManager {
    private static final long WATCH_MILLIS = 1_000;
    private static final long TUNE_MILLIS = 2_000;
    private static final String FLOW_RULE_MANAGER = "org.onosproject.net.flow.impl.FlowRuleManager";
    private static final Logger log = LoggerFactory.getLogger(IsolationManager.class);

    @Reference
    CoreService core;

    @Reference
    Cluster cluster;

    @Reference
    MastershipService mastership;

    @Reference
    ApplicationService apps;

    @Reference
    ComponentConfigService config;

    @Reference
    DeviceService devices;

    @Reference
    LinkService links;

    @Reference
    FlowRuleService flows;

    @Reference
    FlowRuleStore flowStore;

    @Reference
    EventDeliveryService events;

    @Reference
    PacketService packets;

    @Reference
    OpenFlowController controller;

    @Reference
    ApiDocService docs;

    @Reference
    AuditLog audit;

    @Reference
    MeterService meters;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile SwitchProfiles profiles;

    BundleContext bundle;
    ApplicationId app;
    PacketGate gate;
    RivalWatcher rivals;

    private final Teardown running = new Teardown();
    private volatile Settings settings = Settings.DEFAULTS;
    /** Null while this node does not lead. */
    private EngineThread thread;

    @Activate
    void activate(BundleContext context, Map<String, Object> properties) {
        bundle = context;
        running.start(log, "Isolation cannot start, and lets nothing through", () -> start(properties));
    }

    @Modified
    synchronized void configure(Map<String, Object> properties) {
        try {
            settings = new Settings(Maps.transformValues(properties, String::valueOf));
            keepConfigured(thread);
        } catch (Problem e) {
            log.error("The settings stay as they were. {}", e.getMessage());
        }
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    /** Gives an engine the settings, now and as they change. Null for none. */
    synchronized void keepConfigured(EngineThread current) {
        thread = current;
        Settings now = settings;
        if (current != null) {
            current.post((engine, time) -> engine.configure(now));
        }
    }

    private void start(Map<String, Object> properties) {
        app = core.registerApplication("org.bulkhead.isolation");
        // Rules that no connection of ours stands behind could never be revoked. On a cluster, the leader sees to that.
        if (cluster.isSingle()) {
            FlowRuleSouthbound.removeAll(flows, app);
        }
        whenNoNodeGoesOn(() -> FlowRuleSouthbound.removeAll(flows, app));
        configure(properties);
        config.registerProperties(getClass());
        running.own(() -> config.unregisterProperties(getClass(), false));
        running.own(ApiDocs.show(docs, "/onos/isolation", "isolation", getClass()));

        rivals = running.own(new RivalWatcher(flows, core, apps, audit, app));
        rivals.start(devices, cluster, mastership);
        Teardown.repeat(running.thread("bulkhead-isolation-rivals"), rivals::check, WATCH_MILLIS);

        gate = running.own(new PacketGate(packets, cluster));
        SynFinRule synFin = running.own(new SynFinRule(controller, this::wantsSynFinRule));
        ScheduledExecutorService upkeep = running.thread("bulkhead-isolation-gate");
        Teardown.repeat(upkeep, gate::keepShortcutLast, WATCH_MILLIS);
        Teardown.repeat(upkeep, () -> synFin.update(System.currentTimeMillis()), WATCH_MILLIS);
        Intercepts intercepts = new Intercepts(packets, flows, devices, app);
        whenNoNodeGoesOn(intercepts::cancel);
        running.own(intercepts).start();
        Teardown.repeat(running.thread("bulkhead-isolation-intercepts"), intercepts::restore, WATCH_MILLIS);
        running.own(cluster.whileLeading("Isolation", (term, leading) -> new EngineRun(this, term, leading).start()));
        tuneOnos();
    }

    private void tuneOnos() {
        OnosTuning tuning =
                new OnosTuning(config, flows::getFlowRuleCount, !cluster.isSingle(), () -> settings.tuneOnos);
        whenNoNodeGoesOn(tuning::undo);
        running.own(cluster.whileLeading("ONOS's tuning", (term, leading) -> {
            ScheduledExecutorService thread = leading.thread("bulkhead-isolation-tuning");
            thread.scheduleWithFixedDelay(tuning::update, 0, TUNE_MILLIS, TimeUnit.MILLISECONDS);
            if (!cluster.isSingle()) {
                UnownedFlowCleaner cleaner = new UnownedFlowCleaner(cluster.channels(), core, config);
                leading.own(cluster.channels().listen(cleaner));
                Teardown.repeat(thread, cleaner::sweep, WATCH_MILLIS);
            }
        }));
    }

    /** ONOS would import the rule without its flags, as one that drops all of TCP. */
    private boolean wantsSynFinRule() {
        ConfigProperty imports = config.getProperty(FLOW_RULE_MANAGER, "importExtraneousRules");
        return settings.dropSynFin && (imports == null || !imports.asBoolean());
    }

    private void whenNoNodeGoesOn(Runnable undo) {
        running.own(() -> {
            if (!cluster.goesOnElsewhere(app)) {
                undo.run();
            }
        });
    }
}
