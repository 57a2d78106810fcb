package org.bulkhead.fwoffload.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.table.OffloadPolicy.Signal;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;

/**
 * Decides what is in the switches' tables, for the live app and for replay alike. One thread tells it what firewalls
 * and switches report, with the time in milliseconds. It keeps only the connections that have a bypass.
 */
public final class Offloader {
    public static final String IDLE = "idle";
    public static final String EVICTED = "evicted";
    public static final String EXCLUDED = "excluded";
    public static final String VETOED = "vetoed";

    /** How long an evicted connection stays out, and the first wait after a failure. */
    private static final long PAUSE_MILLIS = 2_000;

    private static final int MAX_DOUBLINGS = 5;

    private final TableBudget budget = new TableBudget();
    private final BypassWriter switches;
    private OffloadSettings settings;
    private OffloadPolicy policy;
    private long serial;

    public Offloader(OffloadSettings settings, OffloadPolicy policy, BypassWriter switches) {
        this.settings = settings;
        this.policy = policy;
        this.switches = switches;
        budget.setBudget(settings.tableBudget);
    }

    /** Bypasses stay, unless their service is now excluded or the budget too small. */
    public void configure(OffloadSettings changed, OffloadPolicy chosen, long now) {
        settings = changed;
        policy = chosen;
        budget.setBudget(settings.tableBudget);
        for (BypassEntry entry : budget.entries()) {
            budget.reweigh(entry, hasPriority(entry.record), entry.weight);
            if (isExcluded(entry.record)) {
                withdraw(entry, EXCLUDED);
            }
        }
        trim(now);
    }

    /** Names the switches that have room for fewer rules than the budget. */
    public void limit(Map<String, Integer> rulesBySwitch, long now) {
        budget.setLimits(rulesBySwitch);
        trim(now);
    }

    /** A firewall has let a connection in. TCP must also be {@link #established} before it is offloaded. */
    public ConnectionRecord accepted(FiveTuple connection, int firstPacketBytes, long now) {
        ConnectionRecord record = new ConnectionRecord(connection, firstPacketBytes, now);
        record.established = connection.protocol == Protocol.UDP;
        consider(record, Signal.ACCEPTED, now);
        return record;
    }

    public void established(ConnectionRecord record, long now) {
        record.established = record.connection.protocol.hasPorts();
        offer(record, now);
    }

    /** The firewall's totals of both directions since the connection began. */
    public void counted(ConnectionRecord record, long packets, long bytes, long now) {
        boolean grew = record.countAtFirewall(packets, bytes, now);
        if (!record.isOffloaded()) {
            record.updateRate(now);
        }
        if (grew) {
            consider(record, Signal.COUNTED, now);
        }
    }

    /** One packet in {@code samplingRate} is sampled, and this one was of the connection. */
    public void sampled(ConnectionRecord record, long packetBytes, int samplingRate, long now) {
        if (record.entry == null) {
            record.addSample(packetBytes * samplingRate);
            consider(record, Signal.SAMPLED, now);
        }
    }

    /** Someone asks for a bypass, whatever the policy thinks. It has priority, and yields to a veto. */
    public void request(ConnectionRecord record, long now) {
        record.requested = true;
        if (record.entry != null) {
            budget.reweigh(record.entry, true, record.entry.weight);
        }
        offer(record, now);
    }

    /** The connection goes through its firewall from now on. */
    public void veto(ConnectionRecord record) {
        record.vetoed = true;
        record.entry().ifPresent(entry -> withdraw(entry, VETOED));
    }

    /** The connection is over, or withdrawn. The counts are the firewall's last, or 0. */
    public void ended(ConnectionRecord record, long packets, long bytes, String cause, long now) {
        if (record.endCause == null) {
            record.countAtFirewall(packets, bytes, now);
            record.endCause = cause;
            record.ended = now;
            if (record.entry != null) {
                withdraw(record.entry, cause);
            }
        }
    }

    /** Answers {@link BypassWriter#plan} with the connection's service and the switches of its direct route. */
    public void planned(BypassEntry entry, String service, List<String> route, long now) {
        if (entry.state != BypassEntry.State.PLANNING) {
            return;
        }
        ConnectionRecord record = entry.record;
        record.service = service;
        record.route = List.copyOf(route);
        Optional<List<BypassEntry>> victims = victimsFor(record, now);
        if (victims.isEmpty()) {
            release(entry);
            return;
        }
        victims.get().forEach(victim -> evict(victim, now));
        entry.state = BypassEntry.State.INSTALLING;
        entry.switches = record.route;
        entry.priority = hasPriority(record);
        entry.weight = record.weight(now);
        budget.add(entry);
        policy.placed();
        switches.install(entry);
    }

    /** Answers {@link BypassWriter#install} with the route that was taken, which may differ from the planned one. */
    public void installed(BypassEntry entry, List<String> route, long now) {
        if (entry.state != BypassEntry.State.INSTALLING) {
            return;
        }
        entry.state = BypassEntry.State.INSTALLED;
        entry.lastActive = now;
        entry.record.offloads++;
        entry.record.failures = 0;
        if (!route.equals(entry.switches)) {
            budget.remove(entry);
            entry.switches = List.copyOf(route);
            budget.add(entry);
            trim(now);
        }
    }

    /** No route was found, a switch refused, or the bypass was lost. Each failure in a row doubles the wait. */
    public void failed(BypassEntry entry, String cause, long now) {
        if (entry.state != BypassEntry.State.GONE) {
            ConnectionRecord record = entry.record;
            release(entry);
            record.route = null;
            record.lastReturn = cause;
            record.notBefore = now + (PAUSE_MILLIS << Math.min(record.failures++, MAX_DOUBLINGS));
        }
    }

    /**
     * A reading of an entry's counters: both directions, since its installation. Only readings can show it to be idle,
     * so unchanged ones must be told too. One that comes after the removal still adds to the record.
     */
    public void polled(BypassEntry entry, long packets, long bytes, long now) {
        long added = Math.max(0, bytes - entry.bytes);
        entry.record.addBypassed(Math.max(0, packets - entry.packets), added, now);
        entry.packets = Math.max(entry.packets, packets);
        entry.bytes += added;
        entry.lastActive = added > 0 ? now : entry.lastActive;
        if (entry.state != BypassEntry.State.INSTALLED) {
            return;
        }
        entry.record.updateRate(now);
        if (now - entry.lastActive >= settings.idleMillis) {
            entry.record.selected = false;
            entry.record.bytesAtIdle = entry.record.bytes();
            withdraw(entry, IDLE);
        } else {
            budget.reweigh(entry, entry.priority, entry.record.weight(now));
        }
    }

    /** Those that are installed or being installed, heaviest first. */
    public List<BypassEntry> entries() {
        return budget.entries();
    }

    /** The rules on each switch that has any. */
    public Map<String, Integer> rules() {
        return budget.rules();
    }

    public int budgetOf(String switchName) {
        return budget.budgetOf(switchName);
    }

    private void consider(ConnectionRecord record, Signal signal, long now) {
        if (record.entry == null && record.endCause == null && !record.vetoed) {
            record.selected = record.selected || policy.shouldOffload(record, signal, budget, now);
            offer(record, now);
        }
    }

    private void offer(ConnectionRecord record, long now) {
        boolean eligible = record.established && !record.vetoed && record.endCause == null && record.entry == null;
        if (eligible
                && (record.selected || record.requested)
                && now >= record.notBefore
                && (record.route == null || victimsFor(record, now).isPresent())) {
            record.entry = new BypassEntry(record, now, serial++);
            switches.plan(record.entry);
        }
    }

    private Optional<List<BypassEntry>> victimsFor(ConnectionRecord record, long now) {
        return isExcluded(record) ? Optional.empty() : budget.victimsFor(record, hasPriority(record), now);
    }

    private boolean isExcluded(ConnectionRecord record) {
        return settings.excludedServices.contains(record.service);
    }

    private boolean hasPriority(ConnectionRecord record) {
        return record.requested || settings.priorityServices.contains(record.service);
    }

    private void trim(long now) {
        for (Optional<BypassEntry> excess = budget.excess(); excess.isPresent(); excess = budget.excess()) {
            evict(excess.get(), now);
        }
    }

    private void evict(BypassEntry entry, long now) {
        entry.record.notBefore = now + PAUSE_MILLIS;
        withdraw(entry, EVICTED);
    }

    private void withdraw(BypassEntry entry, String cause) {
        boolean placed = entry.state != BypassEntry.State.PLANNING;
        release(entry);
        if (placed) {
            entry.record.lastReturn = cause;
            switches.remove(entry, cause);
        }
    }

    private void release(BypassEntry entry) {
        budget.remove(entry);
        entry.state = BypassEntry.State.GONE;
        entry.record.entry = null;
    }
}
