package org.bulkhead.isolation.routing;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.net.api.TrunkTracker;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/**
 * The switches, ports and links that work right now. It is kept from raw events because ONOS's topology service
 * gathers them for up to a second before it computes paths.
 */
public final class Topology {
    /** Until ONOS has probed a new switch's ports, its trunks look like access ports. */
    private static final long DISCOVERY_MILLIS = 5_000;
    /** Frames can still arrive over a link that ONOS has given up on. */
    private static final long TRUNK_MEMORY_MILLIS = 10_000;

    private final Set<DeviceId> switches = new HashSet<>();
    private final Map<DeviceId, Long> connectedSince = new HashMap<>();
    private final Map<ConnectPoint, Long> upSince = new HashMap<>();

    private final TrunkTracker discovery = new TrunkTracker(TRUNK_MEMORY_MILLIS);

    /** For each end of an accepted link, the other. */
    private final Map<ConnectPoint, ConnectPoint> accepted = new HashMap<>();

    private final Map<DeviceId, Map<DeviceId, Integer>> distancesTo = new HashMap<>();
    /** For a trunk, the shortest paths from its switch that avoid it. */
    private final Map<ConnectPoint, Map<DeviceId, ConnectPoint>> treesAvoiding = new HashMap<>();

    private Set<ConnectPoint> onlyTrunks = Set.of();
    private List<ConnectPoint> drained = List.of();
    private ListMultimap<DeviceId, ConnectPoint> workingTrunks;

    /** Returns whether anything changed, as do the other setters. */
    public boolean setSwitch(DeviceId device, boolean connected, long now) {
        switches.add(device);
        return noteChange(set(connectedSince, device, connected, now));
    }

    public boolean setPort(ConnectPoint port, boolean up, long now) {
        boolean changed = set(upSince, port, up, now);
        noteChange(changed && discovery.receivesProbes(port, now));
        return changed;
    }

    /** One direction of a link. */
    public boolean setLink(ConnectPoint from, ConnectPoint to, boolean present, long now) {
        return noteChange(discovery.setLink(from, to, present, now));
    }

    public void setAccepted(ConnectPoint one, ConnectPoint other, boolean isAccepted) {
        accepted.compute(one, (same, old) -> isAccepted ? other : null);
        accepted.compute(other, (same, old) -> isAccepted ? one : null);
        noteChange(true);
    }

    /** Each port that link discovery has joined to another in both directions, with that other port. */
    public Map<ConnectPoint, ConnectPoint> discovered() {
        return discovery.links();
    }

    /** For each end of an accepted link, the other, whether or not it works. */
    public Map<ConnectPoint, ConnectPoint> accepted() {
        return accepted;
    }

    /** Whether the port is known to lead to a switch, and not only to have heard a link probe. */
    public boolean isTrusted(ConnectPoint port) {
        return onlyTrunks.isEmpty() ? accepted.containsKey(port) : onlyTrunks.contains(port);
    }

    /** With an empty set, the accepted links are used. */
    public void limitTrunksTo(Set<ConnectPoint> ports) {
        noteChange(!ports.equals(onlyTrunks));
        onlyTrunks = ports;
    }

    /** Takes one end of each link that new routes are to avoid, while they can. */
    void setDrained(Set<ConnectPoint> ports) {
        drained = ImmutableList.sortedCopyOf(Comparator.comparing(ConnectPoint::toString), ports);
        noteChange(true);
    }

    public List<ConnectPoint> drained() {
        return drained;
    }

    /** Whether new routes may take it. */
    public boolean isUsable(ConnectPoint trunk) {
        return trunks(trunk.deviceId()).contains(trunk);
    }

    boolean isOnlyWay(ConnectPoint trunk) {
        return isUsable(trunk) && pathAvoiding(trunk, across(trunk).deviceId()).isEmpty();
    }

    public boolean mayBeTrunk(ConnectPoint port) {
        return onlyTrunks.isEmpty() || onlyTrunks.contains(port);
    }

    /** For each working trunk, the port at its other end. */
    public Map<ConnectPoint, ConnectPoint> links() {
        return Maps.filterKeys(discovered(), this::works);
    }

    /** All that have been connected at some time. */
    public Set<DeviceId> switches() {
        return switches;
    }

    public boolean isConnected(DeviceId device) {
        return connectedSince.containsKey(device);
    }

    public boolean isUp(ConnectPoint port) {
        return upSince.containsKey(port) && isConnected(port.deviceId());
    }

    /** Whether the port, and its switch's connection to the controller, have been up all the time since then. */
    public boolean hasBeenUpSince(ConnectPoint port, long time) {
        return isUp(port) && upSince.get(port) <= time && connectedSince.get(port.deviceId()) <= time;
    }

    public boolean cameUpAfter(ConnectPoint port, long time) {
        return upSince.getOrDefault(port, Long.MIN_VALUE) >= time;
    }

    /** Only the port that received a probe counts, so a host that forges one disables no port but its own. */
    public boolean isTrunk(ConnectPoint port, long now) {
        if (!onlyTrunks.isEmpty()) {
            return onlyTrunks.contains(port);
        }
        return discovery.receivesProbes(port, now);
    }

    public boolean isBeingDiscovered(DeviceId device, long now) {
        return now - connectedSince.getOrDefault(device, now) < DISCOVERY_MILLIS;
    }

    public List<ConnectPoint> accessPorts(long now) {
        return upSince.keySet().stream()
                .filter(port -> isUp(port) && !isTrunk(port, now))
                .collect(Collectors.toList());
    }

    /** The ports that are up, without any that is or may be a link to a switch. Their order is fixed. */
    public List<ConnectPoint> floodPorts() {
        return upSince.keySet().stream()
                .filter(port -> isUp(port) && !isTrusted(port) && !discovery.receivesProbes(port, Long.MAX_VALUE))
                .sorted(Comparator.comparingLong(port -> port.port().toLong()))
                .collect(Collectors.toList());
    }

    /** The port at the other end of a working trunk. */
    public ConnectPoint across(ConnectPoint trunk) {
        return discovery.peerOf(trunk).orElseThrow();
    }

    /** The trunks of a switch that begin a shortest path to another, in a fixed order. Empty if there is no path. */
    public List<ConnectPoint> towards(DeviceId from, DeviceId to) {
        Map<DeviceId, Integer> distances = distancesTo.computeIfAbsent(to, this::distances);
        int closer = distances.getOrDefault(from, 0) - 1;
        return trunks(from).stream()
                .filter(trunk -> distances.getOrDefault(across(trunk).deviceId(), Integer.MAX_VALUE) == closer)
                .collect(Collectors.toList());
    }

    /** Where several next hops are equally short, the hash of the input port and the hop's number chooses. */
    public Optional<Route> shortestPath(Station from, Station to, ToIntBiFunction<ConnectPoint, Integer> hash) {
        if (!isUp(from.port) || !isUp(to.port)) {
            return Optional.empty();
        }
        List<Hop> hops = new ArrayList<>();
        ConnectPoint in = from.port;
        while (!in.deviceId().equals(to.port.deviceId())) {
            List<ConnectPoint> ways = towards(in.deviceId(), to.port.deviceId());
            if (ways.isEmpty()) {
                return Optional.empty();
            }
            ConnectPoint out = ways.get(Math.floorMod(hash.applyAsInt(in, hops.size()), ways.size()));
            hops.add(new Hop(in, out));
            in = across(out);
        }
        hops.add(new Hop(in, to.port));
        return Optional.of(new Route(from, to, hops));
    }

    /** The route that leaves by these trunks in turn, if they are usable and join the two stations. */
    public Optional<Route> follow(Station from, Station to, List<ConnectPoint> trunks) {
        List<Hop> hops = new ArrayList<>();
        ConnectPoint in = from.port;
        for (ConnectPoint out : trunks) {
            if (!out.deviceId().equals(in.deviceId()) || !isUsable(out)) {
                return Optional.empty();
            }
            hops.add(new Hop(in, out));
            in = across(out);
        }
        hops.add(new Hop(in, to.port));
        return in.deviceId().equals(to.port.deviceId()) && isUp(from.port) && isUp(to.port)
                ? Optional.of(new Route(from, to, hops))
                : Optional.empty();
    }

    /** A route that comes into each switch after the first by one of these ports. */
    public Optional<Route> enteringBy(Station from, Station to, Set<ConnectPoint> inputs) {
        return follow(
                from,
                to,
                pathIn(tree(from.port.deviceId(), trunk -> inputs.contains(across(trunk))), to.port.deviceId()));
    }

    /** The trunks by which a shortest path leaves each switch, from a working trunk's switch without that trunk. */
    List<ConnectPoint> pathAvoiding(ConnectPoint avoided, DeviceId to) {
        return pathIn(
                treesAvoiding.computeIfAbsent(
                        avoided,
                        any -> works(avoided) ? tree(avoided.deviceId(), trunk -> !trunk.equals(avoided)) : Map.of()),
                to);
    }

    /** For each other switch that can be reached, the trunk that leads to it on a shortest path from this one. */
    public Map<DeviceId, ConnectPoint> treeFrom(DeviceId origin) {
        return tree(origin, any -> true);
    }

    public boolean areAllAcceptedTrunksWorking() {
        return accepted.keySet().stream().allMatch(this::works);
    }

    public boolean isIntact(Route route) {
        return route.legs().stream().allMatch(this::isLegIntact);
    }

    private boolean isLegIntact(Route route) {
        List<Hop> path = route.hops;
        for (int i = 1; i < path.size(); i++) {
            ConnectPoint out = path.get(i - 1).out;
            ConnectPoint in = path.get(i).in;
            if (route.endsAtFirewall(path.get(i - 1))
                    ? !isUp(out) || !isUp(in)
                    : !works(out) || !across(out).equals(in)) {
                return false;
            }
        }
        return isUp(path.get(0).in) && isUp(path.get(path.size() - 1).out);
    }

    /** Both ends must receive each other's probes, which a host that replays a probe cannot bring about. */
    private boolean works(ConnectPoint trunk) {
        ConnectPoint peer = discovery.peerOf(trunk).orElse(null);
        return peer != null
                && isUp(trunk)
                && isUp(peer)
                && (onlyTrunks.isEmpty() ? peer.equals(accepted.get(trunk)) : mayBeTrunk(trunk) && mayBeTrunk(peer));
    }

    private List<ConnectPoint> trunks(DeviceId device) {
        if (workingTrunks == null) {
            workingTrunks = ArrayListMultimap.create();
            discovered().keySet().stream()
                    .filter(this::works)
                    .sorted(Comparator.comparingLong(trunk -> trunk.port().toLong()))
                    .forEach(trunk -> workingTrunks.put(trunk.deviceId(), trunk));
            drained.stream().filter(this::works).forEach(this::avoidUnlessOnlyWay);
        }
        return workingTrunks.get(device);
    }

    private void avoidUnlessOnlyWay(ConnectPoint trunk) {
        if (tree(trunk.deviceId(), other -> !other.equals(trunk))
                .containsKey(across(trunk).deviceId())) {
            List.of(trunk, across(trunk)).forEach(end -> workingTrunks.remove(end.deviceId(), end));
        }
    }

    private static List<ConnectPoint> pathIn(Map<DeviceId, ConnectPoint> tree, DeviceId to) {
        List<ConnectPoint> path = new ArrayList<>();
        for (ConnectPoint trunk = tree.get(to); trunk != null; trunk = tree.get(trunk.deviceId())) {
            path.add(0, trunk);
        }
        return path;
    }

    private Map<DeviceId, Integer> distances(DeviceId origin) {
        Map<DeviceId, Integer> distances = new HashMap<>(Map.of(origin, 0));
        tree(origin, any -> true)
                .forEach((device, trunk) -> distances.put(device, distances.get(trunk.deviceId()) + 1));
        return distances;
    }

    /** The other switches, nearest first, each with the trunk that leads to it from the switch before. */
    private Map<DeviceId, ConnectPoint> tree(DeviceId origin, Predicate<ConnectPoint> allowed) {
        Map<DeviceId, ConnectPoint> tree = new LinkedHashMap<>();
        Queue<DeviceId> frontier = new ArrayDeque<>(List.of(origin));
        for (DeviceId device = frontier.poll(); device != null; device = frontier.poll()) {
            for (ConnectPoint trunk : trunks(device)) {
                DeviceId neighbour = across(trunk).deviceId();
                if (allowed.test(trunk) && !neighbour.equals(origin) && tree.putIfAbsent(neighbour, trunk) == null) {
                    frontier.add(neighbour);
                }
            }
        }
        return tree;
    }

    private boolean noteChange(boolean changed) {
        if (changed) {
            workingTrunks = null;
            distancesTo.clear();
            treesAvoiding.clear();
        }
        return changed;
    }

    private static <K> boolean set(Map<K, Long> since, K key, boolean present, long now) {
        return present ? since.putIfAbsent(key, now) == null : since.remove(key) != null;
    }
}
