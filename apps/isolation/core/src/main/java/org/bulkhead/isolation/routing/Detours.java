package org.bulkhead.isolation.routing;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Hop;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.PortNumber;

/** Finds the way around each link of a path, and knows which switches have the groups to take it. */
@RequiredArgsConstructor
public final class Detours {
    /** The group at the start of a link, and the hops after that switch. */
    @RequiredArgsConstructor
    @EqualsAndHashCode
    public static final class Detour {
        public final FailoverGroup group;
        public final List<Hop> hops;
    }

    public final Topology topology;
    private final Set<FailoverGroup> wanted = new HashSet<>();
    private final Set<FailoverGroup> confirmed = new HashSet<>();

    /** Empty if no other path leads from this hop to that port, and until the switch has confirmed the group. */
    public Optional<Detour> around(Hop hop, ConnectPoint end) {
        List<ConnectPoint> trunks = topology.pathAvoiding(hop.out, end.deviceId());
        Optional<FailoverGroup> group =
                trunks.stream().findFirst().flatMap(first -> FailoverGroup.of(hop, first.port()));
        group.ifPresent(wanted::add);
        return group.filter(confirmed::contains).map(found -> {
            List<Hop> hops = new ArrayList<>();
            for (int i = 0; i < trunks.size(); i++) {
                hops.add(new Hop(topology.across(trunks.get(i)), i + 1 < trunks.size() ? trunks.get(i + 1) : end));
            }
            return new Detour(found, hops);
        });
    }

    /** With the confirmed groups that guard the first link of each path. */
    public SelectGroup groupOf(Split split) {
        return new SelectGroup(
                split,
                split.paths.stream()
                        .map(path -> around(
                                        new Hop(new ConnectPoint(split.demand.from, PortNumber.LOCAL), path.get(0)),
                                        new ConnectPoint(split.demand.to, PortNumber.LOCAL))
                                .map(detour -> detour.group))
                        .collect(Collectors.toList()));
    }

    /** All that a path has ever needed. None is given up, since a switch deletes the flows of a group that goes. */
    public Set<FailoverGroup> wanted() {
        return Set.copyOf(wanted);
    }

    /** Returns whether that is news. */
    public boolean setConfirmed(FailoverGroup group, boolean present) {
        return present ? confirmed.add(group) : confirmed.remove(group);
    }
}
