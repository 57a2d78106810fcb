package org.bulkhead.sizing;

import java.util.Optional;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.northbound.api.ApiDocs;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.BulkheadApp;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.sizing.api.SizingService;
import org.bulkhead.southbound.api.FunctionPool;
import org.onosproject.rest.ApiDocService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Shows sizing's routes on every node, and runs it on the one that leads. */
@Component(immediate = true)
@BulkheadApp("sizing")
@Slf4j
public final class SizingManager {
    @Reference
    AuditLog audit;

    @Reference
    ClusterRuntime cluster;

    @Reference
    ApiDocService docs;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile FunctionPool pool;

    private final Lifecycle running = new Lifecycle();

    @Activate
    void activate(BundleContext bundle) {
        running.start(log, "sizing cannot start, so all quotas stay as they are", () -> {
            running.own(ApiDocs.show(docs, "/onos/sizing", "sizing", getClass()));
            running.own(cluster.whileLeading("sizing", (term, leading) -> {
                SizingService service = new LeaderSizing(() -> Optional.ofNullable(pool), audit, term, leading);
                leading.own(bundle.registerService(SizingService.class, service, null)::unregister);
            }));
        });
    }

    @Deactivate
    void deactivate() {
        running.close();
    }
}
