package org.bulkhead.telemetry;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.net.api.FlowArchive;
import org.bulkhead.net.api.HeavyFlowSource;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.telemetry.api.TelemetryService;
import org.bulkhead.telemetry.onos.IsolationOwners;
import org.bulkhead.telemetry.onos.LeaderTelemetry;
import org.bulkhead.telemetry.onos.SwitchPorts;
import org.onosproject.net.device.DeviceService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Runs telemetry inside ONOS, where isolation's engine runs. */
@Component(immediate = true)
@BulkheadApp("telemetry")
@Slf4j
public final class TelemetryManager {
    @Reference
    IsolationService isolation;

    @Reference
    DeviceService devices;

    @Reference
    AuditLog audit;

    @Reference
    ClusterRuntime cluster;

    private final Lifecycle running = new Lifecycle();

    @Activate
    void activate(BundleContext bundle) {
        running.start(
                log,
                "telemetry cannot start",
                () -> running.own(cluster.whileLeading("telemetry", (term, leading) -> lead(bundle, term, leading))));
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void lead(BundleContext bundle, LeaderTerm term, Lifecycle leading) {
        IsolationOwners owners = new IsolationOwners(isolation);
        owners.start(leading);
        Path folder = Path.of(System.getProperty("karaf.data"), "bulkhead", "flows");
        try {
            LeaderTelemetry service =
                    new LeaderTelemetry(folder, owners, new SwitchPorts(devices), audit, term, leading);
            leading.own(bundle.registerService(FlowArchive.class, service.history, null)::unregister);
            leading.own(bundle.registerService(HeavyFlowSource.class, service::heavyFlows, null)::unregister);
            leading.own(bundle.registerService(TelemetryService.class, service, null)::unregister);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot use the folder " + folder + ": " + e, e);
        }
    }
}
