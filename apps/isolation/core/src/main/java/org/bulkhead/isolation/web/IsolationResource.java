package org.bulkhead.isolation.web;

import javax.ws.rs.core.Response;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserInput;
import org.onosproject.net.ConnectPoint;

/** The base of isolation's routes. */
abstract class IsolationResource extends RestResource {
    static final class DryRun {
        boolean dryRun;
    }

    static IsolationService isolation() {
        return service(IsolationService.class);
    }

    static ConnectPoint portAt(String device, String port) {
        return Addresses.switchPort(UserInput.named("port", device + "/" + port).knowing(SwitchNames.IN_ONOS));
    }

    final PolicyEditor editor() {
        return new PolicyEditor(isolation(), header("If-Match"), queryFields().as(DryRun.class).dryRun, actor());
    }

    static Response changed(int status, PolicyChangeView change) {
        return change.applied ? json(status, change).tag(change.etag).build() : ok(change);
    }
}
