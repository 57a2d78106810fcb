package org.bulkhead.common.ops.web;

import org.bulkhead.common.rest.RestApplication;

/** The routes under /onos/bulkhead/api. */
public final class OperationsApplication extends RestApplication {
    public OperationsApplication() {
        super(OperationsResource.class);
    }
}
