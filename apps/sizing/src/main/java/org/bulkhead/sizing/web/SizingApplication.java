package org.bulkhead.sizing.web;

import org.bulkhead.northbound.api.RestApplication;

/** The routes under /onos/sizing. */
public final class SizingApplication extends RestApplication {
    public SizingApplication() {
        super(ProfilesResource.class, ChainsResource.class, SizingAgentsResource.class);
    }
}
