package org.bulkhead.isolation.portal;

import org.bulkhead.common.Teardown;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.isolation.api.IsolationService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the portal inside ONOS, where isolation's engine runs. Its properties are described in PortalManager.cfgdef. */
@Component(immediate = true)
public final class PortalManager {
    private static final Logger log = LoggerFactory.getLogger(PortalManager.class);

    @Reference
    IsolationService isolation;

    @Reference
    AuditLog audit;

    @Reference
    Cluster cluster;

    @Reference
    PortalNode node;

    private final Teardown running = new Teardown();
    /** Null until the portal has read its state. */
    private PortalRun run;

    @Activate
    void activate(BundleContext bundle) {
        // As a duty, since OSGi never repeats an activation that failed because storage did not answer.
        running.start(
                log,
                "The portal cannot start",
                () -> running.own(cluster.whileLeading(
                        "The portal", (term, leading) -> new PortalRun(this, term, leading).start(bundle))));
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
    synchronized void keepConfigured(PortalRun current) {
        run = current;
        if (current != null) {
            current.configure(node.tunables());
        }
    }
}
