package org.bulkhead.isolation.web;

import org.bulkhead.northbound.api.RestApplication;

/** The routes under /onos/isolation. */
public final class IsolationApplication extends RestApplication {
    public IsolationApplication() {
        super(
                PolicyResource.class,
                GrantsResource.class,
                DevicesResource.class,
                NetworkResource.class,
                ReportResource.class,
                RoutingResource.class);
    }
}
