package org.bulkhead.common.ops.doctor;

import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.common.Watchdog;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.monitor.Report;
import org.bulkhead.common.onos.ComponentSettings;
import org.bulkhead.common.onos.OnosSetting;
import org.bulkhead.common.onos.OpenFlowTls;
import org.bulkhead.common.profile.SwitchProfiles;
import org.onosproject.app.ApplicationService;
import org.onosproject.app.ApplicationState;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cluster.ClusterMetadataService;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.CoreService;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFType;
import org.projectfloodlight.openflow.protocol.OFVersion;

/** Gathers from ONOS what each check needs. It changes nothing. */
@Component(immediate = true, service = Doctor.class)
public final class Doctor {
    private static final String BULKHEAD = "org.bulkhead.";

    @Reference
    ApplicationService apps;

    @Reference
    CoreService core;

    @Reference
    ComponentConfigService config;

    @Reference
    ClusterMetadataService cluster;

    @Reference
    Cluster bulkhead;

    @Reference
    DeviceService devices;

    @Reference
    FlowRuleService flows;

    @Reference
    OpenFlowController controller;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile SwitchProfiles profiles;

    private final ControlChannel channel = new ControlChannel();
    private final Symptoms symptoms = new Symptoms();
    private final OpenFlowEventListener listener = this::overhear;

    @Activate
    void activate() {
        controller.addEventListener(listener);
    }

    @Deactivate
    void deactivate() {
        controller.removeEventListener(listener);
    }

    /** Takes the report of each app that answers, and the names of those that ought to and do not. */
    public Diagnosis examine(Map<String, Report> reports, Set<String> silent, long now) {
        Set<String> active = apps.getApplications().stream()
                .filter(app -> apps.getState(app.id()) == ApplicationState.ACTIVE)
                .map(app -> app.id().name())
                .collect(Collectors.toSet());
        Rivals rivals = new Rivals(active.contains(BULKHEAD + "isolation"));
        List<Finding> findings = Streams.concat(
                        channel.examine(settings(OpenFlowTls.COMPONENT), System.getProperties(), channels()),
                        Secrets.passwords(Path.of(System.getProperty("karaf.etc"), "users.properties")),
                        Secrets.clusterSecret(cluster.getClusterMetadata().getClusterSecret()),
                        rivals.apps(active),
                        foreignRules(rivals),
                        rivals.extraneousRules(keepsUnknownRules()),
                        Streams.stream(controller.getSwitches())
                                .flatMap(sw -> state(sw, reports).findings()),
                        silent.stream().map(Doctor::silence),
                        Watchdog.faults().stream().map(Doctor::threadFault))
                .collect(Collectors.toCollection(ArrayList::new));
        bulkhead.state()
                .warnings()
                .forEach((subject, warning) -> findings.add(Finding.problem(
                        Check.APPS, subject, warning, "The manual's page on operations says what to do.")));
        // Isolation warns of rivals too, with a sentence that begins with the rival's name.
        Set<String> covered = findings.stream().map(finding -> finding.subject).collect(Collectors.toSet());
        reports.forEach((app, report) -> report.warnings().stream()
                .filter(warning -> !(warning.startsWith("org.") && covered.contains(warning.split(" ", 2)[0])))
                .forEach(warning -> findings.add(Finding.warning(
                        Check.APPS, app, warning, "Change what it names; the manual has a page on the app."))));
        return new Diagnosis(findings, now);
    }

    /** Where Bulkhead has set that, it deletes them itself. */
    private boolean keepsUnknownRules() {
        return Boolean.parseBoolean(settings(Rivals.FLOW_MANAGER).get("allowExtraneousRules"))
                && !OnosSetting.KEEP_UNKNOWN_RULES.isApplied(config);
    }

    private void overhear(Dpid dpid, OFMessage message) {
        symptoms.handleMessage(dpid, message);
        OpenFlowSwitch sw = message.getType() == OFType.STATS_REPLY ? controller.getSwitch(dpid) : null;
        if (sw != null) {
            channel.hear(sw.channelId(), () -> settings(OpenFlowTls.COMPONENT), System.getProperties());
        }
    }

    private Map<DeviceId, String> channels() {
        return Streams.stream(controller.getSwitches())
                .collect(Collectors.toMap(sw -> DeviceId.deviceId(Dpid.uri(sw.getId())), OpenFlowSwitch::channelId));
    }

    private static Finding silence(String app) {
        return Finding.problem(
                Check.APPS,
                app,
                "It is installed and active, but has not started or does not answer.",
                "Find the cause with `log:display -l ERROR`, mend it, and deactivate and activate the app.");
    }

    private static Finding threadFault(String fault) {
        return Finding.problem(
                Check.APPS,
                "threads",
                "The thread " + fault + ".",
                "Its app is restarted by itself. Find the cause with `log:display -l ERROR`.");
    }

    private Stream<Finding> foreignRules(Rivals rivals) {
        Map<Short, List<FlowRule>> byApp = Streams.stream(devices.getAvailableDevices())
                .<FlowRule>flatMap(device -> Streams.stream(flows.getFlowEntries(device.id())))
                .collect(Collectors.groupingBy(FlowRule::appId));
        return byApp.entrySet().stream().flatMap(rules -> {
            ApplicationId id = core.getAppId(rules.getKey());
            String app = id == null ? "appId=" + rules.getKey() : id.name();
            return app.startsWith(BULKHEAD) ? Stream.empty() : rivals.rules(app, rules.getValue());
        });
    }

    private SwitchState state(OpenFlowSwitch sw, Map<String, Report> reports) {
        SwitchState state = new SwitchState(DeviceId.deviceId(Dpid.uri(sw.getId())));
        state.hasOpenFlow13 = sw.factory().getVersion().compareTo(OFVersion.OF_13) >= 0;
        state.hasMeters = sw.getMeterFeatures() != null && sw.getMeterFeatures().getMaxMeter() > 0;
        Device device = devices.getDevice(state.id);
        state.failMode = device == null ? null : device.annotations().value(SwitchState.FAIL_MODE);
        state.bridges = symptoms.bridging.contains(sw.getDpid());
        state.refusedRules = symptoms.full.contains(sw.getDpid());
        state.rules = flows.getFlowRuleCount(state.id);
        Stream<Integer> measured = Optional.ofNullable(profiles).flatMap(all -> all.profileOf(state.id)).stream()
                .flatMap(profile -> profile.tableCapacity.stream().boxed());
        Stream<Integer> reported =
                reports.values().stream().map(report -> report.tableCapacities().get(state.id));
        state.capacity = Stream.concat(measured, reported.filter(Objects::nonNull))
                .min(Integer::compare)
                .orElse(null);
        return state;
    }

    private Map<String, String> settings(String component) {
        return ComponentSettings.of(config, component);
    }
}
