package org.bulkhead.isolation.dot1x.web;

import org.bulkhead.northbound.api.RestApplication;

/** The routes under /onos/isolation/dot1x. */
public final class Dot1xApplication extends RestApplication {
    public Dot1xApplication() {
        super(Dot1xResource.class);
    }
}
