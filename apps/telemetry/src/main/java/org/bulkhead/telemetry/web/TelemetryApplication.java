package org.bulkhead.telemetry.web;

import org.bulkhead.northbound.api.RestApplication;

/** The routes under /onos/telemetry. */
public final class TelemetryApplication extends RestApplication {
    public TelemetryApplication() {
        super(TelemetryResource.class, SensorTokensResource.class);
    }
}
