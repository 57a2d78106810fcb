package org.bulkhead.isolation.dot1x;

import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.dot1x.api.Dot1xService;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Runs 802.1X inside ONOS, where isolation's engine and the portal run. */
@Component(immediate = true)
@BulkheadApp("dot1x")
@Slf4j
public final class Dot1xManager {
    @Reference
    IsolationService isolation;

    @Reference
    PortalService portal;

    @Reference
    AuditLog audit;

    @Reference
    ClusterRuntime cluster;

    private final Lifecycle running = new Lifecycle();

    @Activate
    void activate(BundleContext bundle) {
        running.start(
                log,
                "802.1X cannot start",
                () -> running.own(cluster.whileLeading("802.1X", (term, leading) -> {
                    Dot1xService service = new LeaderDot1x(isolation, portal, audit, term, leading);
                    leading.own(bundle.registerService(Dot1xService.class, service, null)::unregister);
                })));
    }

    @Deactivate
    void deactivate() {
        running.close();
    }
}
