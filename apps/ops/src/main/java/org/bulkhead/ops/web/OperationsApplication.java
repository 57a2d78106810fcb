package org.bulkhead.ops.web;

import org.bulkhead.northbound.api.RestApplication;

/** The routes under /onos/bulkhead/api. */
public final class OperationsApplication extends RestApplication {
    public OperationsApplication() {
        super(OperationsResource.class, OperatorsResource.class, ControllerResource.class);
    }
}
