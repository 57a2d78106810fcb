package org.bulkhead.isolation.portal;

import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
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
    PortalFrontend node;

    private final Lifecycle running = new Lifecycle();
    /** Null until the portal has read its state. */
    private LeaderPortal run;

    @Activate
    void activate(BundleContext bundle) {
        // As a duty, since OSGi never repeats an activation that failed because storage did not answer.
        running.start(
                log,
                "The portal cannot start",
                () -> running.own(cluster.whileLeading(
                        "The portal", (term, leading) -> new LeaderPortal(this, term, leading).start(bundle))));
    }

    @Modified
    synchronized void configure() {
        keepConfigured(run);
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    /** Gives a run the settings, now and as they change. Null for none. */
    synchronized void keepConfigured(LeaderPortal current) {
        run = current;
        if (current != null) {
            current.configure(node.properties());
        }
    }
}
