package org.bulkhead.fwoffload.tracking;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.BypassTableUse;
import org.bulkhead.fwoffload.api.FirewallAssignment;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.ModelQuality;
import org.bulkhead.fwoffload.api.OffloadProperties;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.fwoffload.api.Veto;
import org.bulkhead.fwoffload.table.Offloader;

/** Snapshots of the tracker's state. Use it on the tracker's thread. */
@RequiredArgsConstructor
public final class TrackerQueries {
    private final ConnectionTracker tracker;
    private final long now;

    public OffloadStatus status(List<String> moreWarnings, OffloadStatus.Sflow sflow, OffloadProperties settings) {
        int open = tracker.records.open().size();
        List<String> warnings = tracker.pool.warnings();
        if (open >= TrackedConnections.MAX_OPEN) {
            warnings.add("There are " + TrackedConnections.MAX_OPEN
                    + " open connections, and further ones are not offloaded.");
        }
        warnings.addAll(moreWarnings);
        return new OffloadStatus(open, offloaded().count(), warnings, tracker.traffic.snapshot(now), sflow, settings);
    }

    public List<FirewallStatus> firewalls() {
        return tracker.pool.firewalls(
                tracker.records.open().stream()
                        .collect(Collectors.groupingBy(tracked -> tracked.firewall, Collectors.counting())),
                tracker.lost);
    }

    public List<FirewallAssignment> devices() {
        List<FirewallAssignment> devices = new ArrayList<>();
        new TreeMap<>(tracker.pool.assignments())
                .forEach((address, firewall) -> devices.add(new FirewallAssignment(
                        address, firewall, tracker.records.openOf(address).size())));
        return devices;
    }

    public List<InspectedConnection> offloads() {
        return snapshots(offloaded());
    }

    public List<InspectedConnection> connections() {
        return snapshots(tracker.records.open().stream()
                .sorted(Comparator.comparingLong(TrackedConnection::bytes).reversed()));
    }

    /** The ended connections that the flow history does not have, newest first. */
    public List<InspectedConnection> records() {
        return snapshots(tracker.records.ended().stream().filter(tracked -> !tracked.archived));
    }

    public List<BypassTableUse> tables(Collection<String> switches) {
        Offloader offloader = tracker.bypasses.offloader;
        Map<String, Integer> rules = offloader.rules();
        return switches.stream()
                .sorted()
                .map(name -> new BypassTableUse(name, rules.getOrDefault(name, 0), offloader.budgetOf(name)))
                .collect(Collectors.toList());
    }

    public List<Veto> vetoes() {
        return tracker.vetoes.list();
    }

    public ModelQuality model() {
        return tracker.learner.quality();
    }

    private List<InspectedConnection> snapshots(Stream<TrackedConnection> connections) {
        return connections.map(tracked -> tracked.snapshot(now)).collect(Collectors.toList());
    }

    private Stream<TrackedConnection> offloaded() {
        return tracker.bypasses.offloader.entries().stream()
                .filter(entry -> entry.record.isOffloaded())
                .flatMap(entry -> tracker.records.open(entry.record.connection).stream());
    }
}
