package org.bulkhead.fwoffload.api;

import java.util.List;
import org.bulkhead.northbound.api.Actor;
import org.onosproject.net.ConnectPoint;

/** The overlay, on the leader. A change returns when it is stored. */
public interface OverlayService {
    OverlayMap map();

    OverlayMap setMap(OverlayMap map, Actor actor);

    /** Tells the overlay that a workload is now on another port. */
    OverlayMap.Workload move(String tenant, String workload, ConnectPoint port, Actor actor);

    /** Most useful first. */
    List<OverlayFlow> flows();

    List<HintStatus> hints();

    /** Replaces an earlier hint for the same two workloads. */
    HintStatus hint(FlowHint hint, Actor application);
}
