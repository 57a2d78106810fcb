package org.bulkhead.isolation.web;

import org.onosproject.rest.ApiDocProvider;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Puts apidoc/swagger.json on ONOS's Swagger page. */
@Component(
        immediate = true,
        service = {})
public final class ApiDocs {
    private final ApiDocProvider provider =
            new ApiDocProvider("/onos/isolation", "Bulkhead isolation", ApiDocs.class.getClassLoader());

    @Reference
    ApiDocService docs;

    @Activate
    void activate() {
        docs.register(provider);
    }

    @Deactivate
    void deactivate() {
        docs.unregister(provider);
    }
}
