package org.bulkhead.ops.web;

import org.bulkhead.northbound.api.ApiDocs;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Shows the routes in ONOS's Swagger page. The apps do that in the component that runs on every node. */
@Component(immediate = true)
public final class OperationsDocs {
    @Reference
    ApiDocService docs;

    private AutoCloseable shown;

    @Activate
    void activate() {
        shown = ApiDocs.show(docs, "/onos/bulkhead/api", "operations", getClass());
    }

    @Deactivate
    void deactivate() throws Exception {
        shown.close();
    }
}
