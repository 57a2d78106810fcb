package org.bulkhead.isolation.pipeline;

import java.util.Optional;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.southbound.api.InstalledFlow;
import org.onosproject.core.ApplicationId;

/** Turns a permit and a route into the flows of one connection. The result depends on the arguments alone. */
public interface Pipeline {
    /** The owner of the flows. */
    ApplicationId app();

    /** The kind of path that a new connection gets under this permit. */
    PathType pathTypeFor(Permit permit);

    /** Whether a connection may stay on a path of this kind. */
    boolean allows(Permit permit, PathType type);

    PathFlows flowsFor(Permit permit, PathType type, Route route, QosMarking marking, long now);

    /** The packets that one of this pipeline's flows carries, unless it shows that they come from the service. */
    Optional<FiveTuple> connectionOf(InstalledFlow flow);
}
