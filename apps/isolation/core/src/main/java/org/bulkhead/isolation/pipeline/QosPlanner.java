package org.bulkhead.isolation.pipeline;

import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.Permit;
import org.bulkhead.isolation.api.Route;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.QosClass;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.bulkhead.southbound.api.SwitchProfile;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.MeterId;

/** Turns the policy's QoS classes into markings, by what is known of each switch, and says where they may not hold. */
@RequiredArgsConstructor
public final class QosPlanner {
    private static final int MAX_WARNINGS = 100;

    private final Topology topology;
    private final Map<ConnectPoint, Long> speedsKbps = new HashMap<>();
    private final Map<String, QosMarking> markings = new HashMap<>();
    private Map<DeviceId, SwitchProfile> profiles = Map.of();
    private Table<String, DeviceId, MeterId> meters = ImmutableTable.of();
    private Optional<Map<DeviceId, SwitchExtensions>> markers = Optional.empty();
    private QosMarking bestEffort;
    private Policy markedPolicy;

    public void setSwitches(Map<DeviceId, SwitchProfile> newProfiles, Table<String, DeviceId, MeterId> newMeters) {
        profiles = newProfiles;
        meters = newMeters;
        markedPolicy = null;
    }

    /** For a cluster, which cannot pass on ONOS's own action for a DSCP. No switch marks until it has shown how. */
    public void markByExtension() {
        markers = Optional.of(Map.of());
    }

    /** Takes the switches that have proved to have their extensions. */
    public void setExtensions(Map<DeviceId, SwitchExtensions> confirmed) {
        if (markers.isPresent()) {
            markers = Optional.of(confirmed);
            markedPolicy = null;
        }
    }

    public void setSpeed(ConnectPoint port, long kbps) {
        speedsKbps.put(port, kbps);
    }

    /** A policy without classes leaves the marks alone, since something else may then be in charge of them. */
    public QosMarking markingFor(Policy policy, Permit permit) {
        if (policy.qosClasses.isEmpty()) {
            return QosMarking.NONE;
        }
        if (policy != markedPolicy) {
            markedPolicy = policy;
            markings.clear();
            Set<DeviceId> byDscp = Set.copyOf(Sets.filter(profiles.keySet(), this::queuesByDscp));
            bestEffort = new QosMarking(0, 0, Set.of(), Map.of(), markers);
            policy.qosClasses.forEach(qos ->
                    markings.put(qos.name, new QosMarking(qos.dscp, qos.queue, byDscp, meters.row(qos.name), markers)));
        }
        return permit.qosClass.map(markings::get).orElse(bestEffort);
    }

    public List<String> warnings(Policy policy, Permit permit, Route route) {
        Set<String> warnings = new LinkedHashSet<>();
        for (QosClass qos : classesNamed(policy, permit.qosClass.stream())) {
            route.hops.forEach(hop -> warningFor(qos, hop.device()).ifPresent(warnings::add));
            for (Station end : List.of(route.from, route.to)) {
                if (qos.limitKbps > 0 && !meters.contains(qos.name, end.port.deviceId())) {
                    warnings.add("class " + qos.name + " is not limited on " + end.port.deviceId()
                            + ", which has no meter for it");
                }
            }
            if (qos.guaranteedKbps > 0) {
                oversubscribed(policy, route.hops.stream().flatMap(hop -> Stream.of(hop.in, hop.out)))
                        .forEach(warnings::add);
            }
        }
        return List.copyOf(warnings);
    }

    /** Devices can be plugged in anywhere, so a class may cross any switch and any link. */
    public List<String> warnings(Policy policy, long now) {
        List<QosClass> used = classesInUse(policy);
        Stream<String> unproven = topology.switches().stream()
                .sorted(Comparator.comparing(DeviceId::toString))
                .flatMap(device -> used.stream().flatMap(qos -> warningFor(qos, device).stream()));
        Stream<ConnectPoint> served = policy.services.stream()
                .filter(service -> service.qosClass.isPresent())
                .flatMap(service -> service.attachment.stream())
                .map(attachment -> attachment.port);
        Stream<ConnectPoint> trunks = speedsKbps.keySet().stream().filter(port -> topology.isTrunk(port, now));
        return Stream.concat(
                        unproven,
                        oversubscribed(policy, Stream.concat(served, trunks).distinct())
                                .sorted())
                .limit(MAX_WARNINGS)
                .collect(Collectors.toList());
    }

    private Optional<String> warningFor(QosClass qos, DeviceId device) {
        SwitchProfile profile = profiles.getOrDefault(device, SwitchProfile.UNPROBED);
        String crossing = "class " + qos.name + " crosses " + device + ", which ";
        if (markers.filter(able -> !able.containsKey(device)).isPresent()) {
            return Optional.of(crossing + "cannot set or clear a DSCP on a cluster, as only Open vSwitch can");
        }
        if (qos.queue == 0) {
            return Optional.empty();
        }
        if (profile.fitness != SwitchProfile.Fitness.FIT) {
            boolean failed = profile.fitness == SwitchProfile.Fitness.UNFIT;
            return Optional.of(
                    crossing + (failed ? "failed its probe: " : "is not known to keep it: ") + profile.reason);
        }
        return qos.dscp == 0 && queuesByDscp(device)
                ? Optional.of(crossing + "chooses queues by DSCP, and the class has none")
                : Optional.empty();
    }

    private Stream<String> oversubscribed(Policy policy, Stream<ConnectPoint> ports) {
        long guaranteed = classesInUse(policy).stream()
                .mapToLong(qos -> qos.guaranteedKbps)
                .sum();
        return ports.filter(port -> speedsKbps.getOrDefault(port, 0L) > 0 && speedsKbps.get(port) < guaranteed)
                .map(port -> "the guarantees add up to " + guaranteed + " kbit/s, and " + port + " carries "
                        + speedsKbps.get(port));
    }

    private boolean queuesByDscp(DeviceId device) {
        return profiles.get(device).queueSelection.equals(Optional.of(SwitchProfile.QueueSelection.DSCP));
    }

    private static List<QosClass> classesInUse(Policy policy) {
        return classesNamed(policy, policy.services.stream().flatMap(service -> service.qosClass.stream()));
    }

    private static List<QosClass> classesNamed(Policy policy, Stream<String> names) {
        Set<String> named = names.collect(Collectors.toSet());
        return policy.qosClasses.stream()
                .filter(qos -> named.contains(qos.name))
                .collect(Collectors.toList());
    }
}
