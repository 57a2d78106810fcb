package org.bulkhead.qosprobe.run;

import java.util.List;
import org.bulkhead.qosprobe.plan.ProbeHost;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.runtime.api.ApiException;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;

/** Finds the route for a request, or says why there is none. */
final class ProbeRouteFinder {
    private ProbeRouteFinder() {}

    static ProbeRoute find(RunPlan request, ProbeAgent source, ProbeAgent sink, ProbeNetwork network, double now) {
        ProbeHost from = locate("source", source, network, now);
        ProbeHost to = locate("sink", sink, network, now);
        if (from.port.equals(to.port)) {
            throw ApiException.conflict("sink: both agents are on " + to.port + ", so no switch lies between them");
        }
        DeviceId first = from.port.deviceId();
        DeviceId last = to.port.deviceId();
        List<List<Link>> paths = first.equals(last) ? List.of(List.of()) : network.paths(first, last);
        if (paths.isEmpty()) {
            throw ApiException.conflict("sink: there is no path from " + first + " to " + last);
        }
        ConnectPoint port = request.port.orElse(to.port);
        return paths.stream()
                .flatMap(links -> ProbeRoute.over(from, links, to, port).stream())
                .findFirst()
                .orElseThrow(() -> ApiException.invalid(
                        "port", "no shortest path from the source to the sink leaves through " + port));
    }

    private static ProbeHost locate(String role, ProbeAgent probe, ProbeNetwork network, double now) {
        String who = role + ": the agent " + probe.name;
        if (!probe.isOnline(now)) {
            throw ApiException.conflict(who + " is not calling; start bulkhead-agent probe on its host");
        }
        ProbeHost end = probe.host(network)
                .orElseThrow(() -> ApiException.conflict(who
                        + " is on no port that ONOS knows; let its host send an ARP, or start it with --switch-port"));
        if (!network.isUp(end.port) || network.isTrunk(end.port)) {
            throw ApiException.conflict(who + " is on " + end.port + ", which is not an edge port that is up");
        }
        return end;
    }
}
