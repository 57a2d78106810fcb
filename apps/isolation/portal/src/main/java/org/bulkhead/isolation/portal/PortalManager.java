package org.bulkhead.isolation.portal;

import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.api.PortalProperties;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.LatestValue;
import org.bulkhead.runtime.api.Lifecycle;
import org.onosproject.event.EventDeliveryService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;

/** Runs the portal inside ONOS, where isolation's engine runs. Its properties are described in PortalManager.cfgdef. */
@Component(immediate = true)
@BulkheadApp("portal")
@Slf4j
public final class PortalManager {

    @Reference
    IsolationService isolation;

    @Reference
    AuditLog audit;

    @Reference
    ClusterRuntime cluster;

    @Reference
    PortalFrontend frontend;

    @Reference
    EventDeliveryService dispatcher;

    private final Lifecycle running = new Lifecycle();

    private LatestValue<PortalProperties> properties;

    @Activate
    void activate(BundleContext bundle) {
        properties = new LatestValue<>(frontend.properties());
        // The leader elector retries a start that fails because storage does not answer. OSGi would not.
        running.start(
                log,
                "The portal cannot start",
                () -> running.own(cluster.whileLeading(
                        "The portal",
                        (term, leading) -> new LeaderPortal(isolation, cluster, frontend, properties, term, leading)
                                .start(bundle, audit, dispatcher))));
    }

    @Modified
    void configure() {
        properties.set(frontend.properties());
    }

    @Deactivate
    void deactivate() {
        running.close();
    }
}
