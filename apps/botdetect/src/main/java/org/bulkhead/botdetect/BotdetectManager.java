package org.bulkhead.botdetect;

import lombok.extern.slf4j.Slf4j;
import org.bulkhead.botdetect.api.BotdetectService;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.telemetry.api.TelemetryService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Runs botdetect inside ONOS, where isolation's engine and telemetry run. */
@Component(immediate = true)
@BulkheadApp("botdetect")
@Slf4j
public final class BotdetectManager {
    @Reference
    IsolationService isolation;

    @Reference
    TelemetryService telemetry;

    @Reference
    AuditLog audit;

    @Reference
    ClusterRuntime cluster;

    private final Lifecycle running = new Lifecycle();

    @Activate
    void activate(BundleContext bundle) {
        running.start(
                log,
                "botdetect cannot start",
                () -> running.own(cluster.whileLeading("botdetect", (term, leading) -> {
                    LeaderBotdetect service = new LeaderBotdetect(isolation, audit, term, leading);
                    leading.own(telemetry.subscribe(service));
                    leading.own(bundle.registerService(BotdetectService.class, service, null)::unregister);
                })));
    }

    @Deactivate
    void deactivate() {
        running.close();
    }
}
