package org.bulkhead.qosprobe.web;

import org.bulkhead.common.rest.RestApplication;

/** The routes under /onos/qosprobe. */
public final class QosprobeApplication extends RestApplication {
    public QosprobeApplication() {
        super(QosprobeResource.class, AgentsResource.class);
    }
}
