package org.bulkhead.ops.doctor;

import com.google.common.collect.Maps;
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
import org.bulkhead.northbound.api.HealthReport;
import org.bulkhead.onoscompat.api.ComponentSettings;
import org.bulkhead.onoscompat.api.OnosSetting;
import org.bulkhead.onoscompat.api.OpenFlowTls;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.Watchdog;
import org.bulkhead.southbound.api.SwitchCapability;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.bulkhead.southbound.api.SwitchService;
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
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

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
    ClusterRuntime bulkhead;

    @Reference
    DeviceService devices;

    @Reference
    FlowRuleService flows;

    @Reference
    SwitchService switches;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile SwitchProfileService profiles;

    private final TlsCheck channel = new TlsCheck();

    private final SwitchObserver observer = new SwitchObserver(this::noteChannel);

    private AutoCloseable listening;

    @Activate
    void activate() {
        listening = switches.localTables().listen(observer);
    }

    @Deactivate
    void deactivate() {
        Lifecycle.quietly(listening);
    }

    /** Takes the report of each app that answers, and the names of those that ought to and do not. */
    public Diagnosis examine(Map<String, HealthReport> reports, Set<String> silent, long now) {
        Set<String> active = apps.getApplications().stream()
                .filter(app -> apps.getState(app.id()) == ApplicationState.ACTIVE)
                .map(app -> app.id().name())
                .collect(Collectors.toSet());
        Map<DeviceId, String> channels = Maps.toMap(
                switches.connected(), device -> switches.channelId(device).orElse(""));
        ForeignAppCheck foreign = new ForeignAppCheck(active.contains(BULKHEAD + "isolation"));
        List<DoctorFinding> findings = Streams.concat(
                        channel.examine(settings(OpenFlowTls.COMPONENT), System.getProperties(), channels),
                        DefaultSecretCheck.passwords(Path.of(System.getProperty("karaf.etc"), "users.properties")),
                        DefaultSecretCheck.clusterSecret(
                                cluster.getClusterMetadata().getClusterSecret()),
                        foreign.apps(active),
                        foreignRules(foreign),
                        foreign.extraneousRules(keepsUnknownRules()),
                        channels.keySet().stream()
                                .flatMap(device -> switches.capabilities(device).stream()
                                        .flatMap(offered ->
                                                check(device, offered, reports).findings())),
                        silent.stream().map(Doctor::unresponsive),
                        Watchdog.faults().stream().map(Doctor::threadFault))
                .collect(Collectors.toCollection(ArrayList::new));
        bulkhead.state()
                .warnings()
                .forEach((subject, warning) -> findings.add(DoctorFinding.problem(
                        DoctorCheck.APPS, subject, warning, "The manual's page on operations says what to do.")));
        // Isolation also warns of conflicting apps, in a sentence that begins with the app's name.
        Set<String> covered = findings.stream().map(finding -> finding.subject).collect(Collectors.toSet());
        reports.forEach((app, report) -> report.warnings().stream()
                .filter(warning -> !(warning.startsWith("org.") && covered.contains(warning.split(" ", 2)[0])))
                .forEach(warning -> findings.add(DoctorFinding.warning(
                        DoctorCheck.APPS, app, warning, "Change what it names; the manual has a page on the app."))));
        return new Diagnosis(findings, now);
    }

    /** Where Bulkhead has set that, it deletes them itself. */
    private boolean keepsUnknownRules() {
        return Boolean.parseBoolean(
                        settings(ComponentSettings.FLOW_RULE_MANAGER).get("allowExtraneousRules"))
                && !OnosSetting.KEEP_UNKNOWN_RULES.isApplied(config);
    }

    private void noteChannel(DeviceId device) {
        switches.channelId(device)
                .ifPresent(
                        id -> channel.noteChannel(id, () -> settings(OpenFlowTls.COMPONENT), System.getProperties()));
    }

    private static DoctorFinding unresponsive(String app) {
        return DoctorFinding.problem(
                DoctorCheck.APPS,
                app,
                "It is installed and active, but has not started or does not answer.",
                "Find the cause with `log:display -l ERROR`, mend it, and deactivate and activate the app.");
    }

    private static DoctorFinding threadFault(String fault) {
        return DoctorFinding.problem(
                DoctorCheck.APPS,
                "threads",
                "The thread " + fault + ".",
                "Its app is restarted by itself. Find the cause with `log:display -l ERROR`.");
    }

    private Stream<DoctorFinding> foreignRules(ForeignAppCheck foreign) {
        Map<Short, List<FlowRule>> byApp = Streams.stream(devices.getAvailableDevices())
                .<FlowRule>flatMap(device -> Streams.stream(flows.getFlowEntries(device.id())))
                .collect(Collectors.groupingBy(FlowRule::appId));
        return byApp.entrySet().stream().flatMap(rules -> {
            ApplicationId id = core.getAppId(rules.getKey());
            String app = id == null ? "appId=" + rules.getKey() : id.name();
            return app.startsWith(BULKHEAD) ? Stream.empty() : foreign.rules(app, rules.getValue());
        });
    }

    private SwitchCheck check(DeviceId id, Set<SwitchCapability> offered, Map<String, HealthReport> reports) {
        SwitchCheck state = new SwitchCheck(id);
        state.hasOpenFlow13 = offered.contains(SwitchCapability.OPENFLOW_13);
        state.hasMeters = offered.contains(SwitchCapability.METERS);
        Device device = devices.getDevice(state.id);
        state.failMode = device == null ? null : device.annotations().value(SwitchCheck.FAIL_MODE);
        state.bridges = observer.bridging.contains(id);
        state.refusedRules = observer.full.contains(id);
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
