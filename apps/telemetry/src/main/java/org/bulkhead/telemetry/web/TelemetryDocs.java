package org.bulkhead.telemetry.web;

import org.bulkhead.northbound.api.ApiDocs;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Shows the routes in ONOS's Swagger page, on every node. */
@Component(immediate = true)
public final class TelemetryDocs {
    @Reference
    ApiDocService docs;

    private AutoCloseable shown;

    @Activate
    void activate() {
        shown = ApiDocs.show(docs, "/onos/telemetry", "telemetry", getClass());
    }

    @Deactivate
    void deactivate() throws Exception {
        shown.close();
    }
}
