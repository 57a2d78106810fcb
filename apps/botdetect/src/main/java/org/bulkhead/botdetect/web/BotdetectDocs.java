package org.bulkhead.botdetect.web;

import org.bulkhead.northbound.api.ApiDocs;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Shows the routes in ONOS's Swagger page, on every node. */
@Component(immediate = true)
public final class BotdetectDocs {
    @Reference
    ApiDocService docs;

    private AutoCloseable shown;

    @Activate
    void activate() {
        shown = ApiDocs.show(docs, "/onos/botdetect", "botdetect", getClass());
    }

    @Deactivate
    void deactivate() throws Exception {
        shown.close();
    }
}
