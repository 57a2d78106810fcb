package org.bulkhead.fwoffload.web;

import org.bulkhead.northbound.api.RestApplication;

/** The operators' routes under /onos/fwoffload. */
public final class OffloadApplication extends RestApplication {
    public OffloadApplication() {
        super(
                OffloadResource.class,
                OffloadAgentsResource.class,
                BalancerResource.class,
                OverlayResource.class,
                ApplicationTokensResource.class);
    }
}
