package org.bulkhead.qosprobe.web;

import org.bulkhead.northbound.api.RestApplication;

/** The routes under /onos/qosprobe. */
public final class QosprobeApplication extends RestApplication {
    public QosprobeApplication() {
        super(QosprobeResource.class, QosprobeAgentsResource.class);
    }
}
