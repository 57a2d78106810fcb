package org.bulkhead.northbound.api;

import org.onosproject.rest.ApiDocProvider;
import org.onosproject.rest.ApiDocService;

/** ONOS's Swagger page. */
public final class ApiDocs {
    private ApiDocs() {}

    /** Shows apidoc/swagger.json of the owner's bundle, until the result is closed. */
    public static AutoCloseable show(ApiDocService page, String path, String name, Class<?> owner) {
        ApiDocProvider provider = new ApiDocProvider(path, "Bulkhead " + name, owner.getClassLoader());
        page.register(provider);
        return () -> page.unregister(provider);
    }
}
