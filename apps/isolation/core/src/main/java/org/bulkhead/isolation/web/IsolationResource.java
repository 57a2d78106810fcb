package org.bulkhead.isolation.web;

import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.RestResource;

/** The base of isolation's routes. */
abstract class IsolationResource extends RestResource {
    static IsolationService isolation() {
        return service(IsolationService.class);
    }
}
