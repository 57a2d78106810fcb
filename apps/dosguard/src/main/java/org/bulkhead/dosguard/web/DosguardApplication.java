package org.bulkhead.dosguard.web;

import org.bulkhead.northbound.api.RestApplication;

/** The routes under /onos/dosguard. */
public final class DosguardApplication extends RestApplication {
    public DosguardApplication() {
        super(DosguardResource.class);
    }
}
