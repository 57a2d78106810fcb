package org.bulkhead.isolation.api;

import java.util.List;
import org.bulkhead.northbound.api.Actor;
import org.onosproject.net.ConnectPoint;

/** The links' loads and forecasts, and the routes that follow from them. Calls may wait. */
public interface RoutingService {
    /** Each direction of each accepted link. */
    List<LinkStatus> links();

    /** The latest snapshots of what a trunk has sent, oldest first. */
    List<LoadSample> historyOf(ConnectPoint port);

    /** Returns once the change is stored. Traffic leaves a drained link within seconds. */
    LinkStatus changeLink(ConnectPoint port, LinkChange change, Actor actor);

    List<SplitStatus> splits();

    /** The latest, newest first. */
    List<RouteMove> moves();
}
