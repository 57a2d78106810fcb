package org.bulkhead.isolation.portal.rest;

import org.onosproject.rest.ApiDocProvider;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Shows the operator's routes in ONOS's Swagger page. */
@Component(immediate = true)
public final class ApiDocs {
    private final ApiDocProvider provider =
            new ApiDocProvider("/onos/isolation/portal", "Bulkhead portal", ApiDocs.class.getClassLoader());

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
