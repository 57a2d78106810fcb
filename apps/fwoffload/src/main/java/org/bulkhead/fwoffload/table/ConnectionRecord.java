package org.bulkhead.fwoffload.table;

import java.util.List;
import java.util.Optional;
import lombok.Getter;
import org.bulkhead.net.api.FiveTuple;

/** All that is known of one connection: its firewall's counts and the switches', merged. Times are in milliseconds. */
public final class ConnectionRecord {
    /** The time constant with which the rate forgets. */
    private static final double RATE_MILLIS = 2_000;
    /** The same for the steady rate, which has no meaning before the connection is this old. */
    private static final double STEADY_MILLIS = 20_000;
    /**
     * A connection that has carried much tends to go on, so it is expected to repeat its recent past within this time.
     */
    private static final double REPEAT_MILLIS = 5_000;
    /** The rate takes in no less time than this at once. */
    private static final long SHORTEST_RATE_MILLIS = 250;
    /** A burst counts as spread over at least the time that a bypass takes to install. */
    private static final long SHORTEST_BURST_MILLIS = 50;

    /** From the client to the service. */
    public final FiveTuple connection;
    /** The first packet's IP length, or 0 if that is unknown. */
    public final int firstPacketBytes;

    public final long started;

    boolean established;
    boolean selected;
    boolean requested;
    boolean vetoed;
    long bytesAtIdle;
    int failures;
    long notBefore = Long.MIN_VALUE;
    BypassEntry entry;
    String service;
    /** As last planned. It avoids planning anew while the tables are full. */
    List<String> route;

    /** How many bypasses it has had. */
    @Getter
    int offloads;

    String lastReturn;
    String endCause;
    /** 0 while it is open. */
    @Getter
    long ended;

    @Getter
    private long firewallPackets;

    @Getter
    private long firewallBytes;

    @Getter
    private long bypassedPackets;

    @Getter
    private long bypassedBytes;
    /** When a count last grew. */
    @Getter
    private long lastActive;
    /** How many of its packets were sampled on their way through the firewall. */
    @Getter
    private int samples;

    private long sampledBytes;
    private double rate = Double.NaN;
    private double steadyRate;
    private long ratedAt;
    private long ratedBytes;

    ConnectionRecord(FiveTuple connection, int firstPacketBytes, long started) {
        this.connection = connection;
        this.firstPacketBytes = firstPacketBytes;
        this.started = started;
        lastActive = started;
        ratedAt = started;
    }

    public long bytes() {
        return firewallBytes + bypassedBytes;
    }

    /** Since its bypass last fell idle, if ever. It includes what the samples since the last count stand for. */
    public long bytesSinceIdle() {
        return bytes() + sampledBytes - bytesAtIdle;
    }

    /** Bytes a second, smoothed over the last few counts. */
    public double rate() {
        return Double.isNaN(rate) ? 0 : rate;
    }

    /** Its bypass, from the decision until the removal. */
    public Optional<BypassEntry> entry() {
        return Optional.ofNullable(entry);
    }

    public boolean isOffloaded() {
        return entry != null && entry.state == BypassEntry.State.INSTALLED;
    }

    public boolean isVetoed() {
        return vetoed;
    }

    /** Why its latest bypass ended or failed. */
    public Optional<String> lastReturn() {
        return Optional.ofNullable(lastReturn);
    }

    /** Empty while it is open. */
    public Optional<String> endCause() {
        return Optional.ofNullable(endCause);
    }

    /** Its rank for table space: the bytes a second that it is likely to carry next. */
    double weight(long now) {
        // Once there is a rate, samples add only noise, by which two alike would displace each other.
        long unrated = bytes() - ratedBytes + (Double.isNaN(rate) ? sampledBytes : 0);
        double surge = unrated * 1000.0 / Math.max(now - ratedAt, SHORTEST_BURST_MILLIS);
        double repeat = steadyRate * Math.min(ratedAt - started, STEADY_MILLIS) / REPEAT_MILLIS;
        return Math.max(rate(), Math.max(surge, repeat));
    }

    /** Whether it has been heavier than the other by this factor for long, and still is. */
    boolean steadilyOutweighs(ConnectionRecord other, double factor) {
        return Math.min(ratedAt - started, other.ratedAt - other.started) >= STEADY_MILLIS
                && steadyRate > other.steadyRate * factor
                && rate() > other.rate() * factor;
    }

    /** Totals never fall, so a report that is late or repeated adds nothing. */
    boolean countAtFirewall(long packets, long bytes, long now) {
        boolean grew = bytes > firewallBytes;
        firewallPackets = Math.max(firewallPackets, packets);
        firewallBytes = Math.max(firewallBytes, bytes);
        lastActive = grew ? now : lastActive;
        return grew;
    }

    void addBypassed(long packets, long bytes, long now) {
        bypassedPackets += packets;
        bypassedBytes += bytes;
        lastActive = bytes > 0 ? now : lastActive;
    }

    /** The first sample stands for nothing: among many small connections, some are always hit once. */
    void addSample(long standsForBytes) {
        sampledBytes += samples++ == 0 ? 0 : standsForBytes;
    }

    void updateRate(long now) {
        sampledBytes = 0;
        long elapsed = now - ratedAt;
        if (elapsed >= SHORTEST_RATE_MILLIS) {
            double latest = (bytes() - ratedBytes) * 1000.0 / elapsed;
            double memory = Math.min(ratedAt - started, STEADY_MILLIS);
            steadyRate += (latest - steadyRate) * elapsed / (elapsed + memory);
            rate = Double.isNaN(rate) ? latest : rate + (latest - rate) * elapsed / (elapsed + RATE_MILLIS);
            ratedAt = now;
            ratedBytes = bytes();
        }
    }
}
