package org.bulkhead.isolation.portal.web;

import org.bulkhead.northbound.api.RestApplication;

/** The operator's routes, under /onos/isolation/portal. */
public final class PortalApplication extends RestApplication {
    public PortalApplication() {
        super(AccountsResource.class, GuestsResource.class, PortalResource.class);
    }
}
