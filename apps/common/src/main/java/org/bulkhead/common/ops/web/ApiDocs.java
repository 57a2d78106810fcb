package org.bulkhead.common.ops.web;

import org.onosproject.rest.ApiDocProvider;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Shows the routes in ONOS's Swagger page. */
@Component(immediate = true)
public final class ApiDocs {
    private final ApiDocProvider provider =
            new ApiDocProvider("/onos/bulkhead/api", "Bulkhead operations", ApiDocs.class.getClassLoader());

    @Reference
    private ApiDocService service;

    @Activate
    void activate() {
        service.register(provider);
    }

    @Deactivate
    void deactivate() {
        service.unregister(provider);
    }
}
