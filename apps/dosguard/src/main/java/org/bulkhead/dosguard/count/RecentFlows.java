package org.bulkhead.dosguard.count;

import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;

/**
 * Tells a new flow from a later packet of one: a repeat, the same packet at a later switch, or an
 * answer. Without the last, a server would be blamed for the crowd or the flood that it replies to.
 */
public final class RecentFlows {
    private static final int SLOTS = 1 << 15;
    private static final int WAYS = 4;
    // An entry, from its low end: when the flow was last seen, the port that opened it, hashes of the MACs that it was
    // opened and answered with, and the upper bits of its key.
    private static final int TIME_MASK = 0xff;
    private static final int PORT_AT = 8;
    private static final int OPENER_AT = 20;
    private static final int ANSWERER_AT = 32;
    private static final int KEY_AT = 44;
    private static final long PART = 0xfff;
    /** In units of 1,024 ms. */
    private static final int MEMORY = 10;
    /** A host asks three times for a neighbour that does not answer. */
    private static final int ANSWERS = 3;

    private final long seed;
    private final long[] flows = new long[SLOTS];
    /** By address: the port that it sent on, and in the last two bits how many answers it may still get. */
    private final int[] expectedAnswers = new int[1 << 13];

    /** The seed must be secret, or a sender could choose flows that pass for each other. */
    public RecentFlows(long seed) {
        this.seed = seed;
    }

    /** Of the 5-tuple, and the same for both of its directions. */
    public long key(FrameHeaders frame) {
        long ends = end(frame.sourceHigh(), frame.source(), frame.sourcePort())
                + end(frame.destinationHigh(), frame.destination(), frame.destinationPort());
        return mix(ends ^ (frame.etherType() << 8 | frame.protocol()));
    }

    /** Notes a flow, and says whether it had been silent for ten seconds. */
    public boolean isNew(FrameHeaders frame, long now) {
        long key = key(frame);
        int time = (int) (now >> 10) & TIME_MASK;
        long link = mix(mix(seed ^ frame.sourceMac()) + mix(seed ^ frame.destinationMac()) + frame.vlan()) & PART | 1;
        long opened = key >>> KEY_AT << KEY_AT | link << OPENER_AT | (frame.port() & PART) << PORT_AT | time;
        int first = (int) key & SLOTS - WAYS;
        int oldest = 0;
        for (int way = 0; way < WAYS; way++) {
            long held = flows[first + way];
            int age = time - (int) held & TIME_MASK;
            if ((held ^ key) >>> KEY_AT == 0) {
                long continued = age > MEMORY ? 0 : continued(held, link, frame.port());
                flows[first + way] = continued == 0 ? opened : continued & ~TIME_MASK | time;
                return continued == 0;
            }
            oldest = Math.max(oldest, (held == 0 ? TIME_MASK : age) * WAYS + way);
        }
        flows[first + (oldest & WAYS - 1)] = opened;
        return true;
    }

    /**
     * The entry with this packet noted, or 0 if other MACs make it another flow. One more pair of MACs may come from
     * another port, since the answer to a forged address goes to its real owner, and a router changes them too.
     */
    private static long continued(long entry, long link, int port) {
        long answerer = entry >>> ANSWERER_AT & PART;
        if (link == (entry >>> OPENER_AT & PART) || link == answerer) {
            return entry;
        }
        return answerer == 0 && (port & PART) != (entry >>> PORT_AT & PART) ? entry | link << ANSWERER_AT : 0;
    }

    /** A counted frame entitles its source to a few ARP, neighbour-discovery or ICMP frames from other ports. */
    public void expectAnswers(FrameHeaders frame) {
        expectedAnswers[slot(frame.source())] = frame.port() << 2 | ANSWERS;
    }

    /** Whether this is one of those frames. */
    public boolean takeAnswer(FrameHeaders frame) {
        if (!frame.has(FrameField.ICMP_TYPE) && !frame.isNeighbour()) {
            return false;
        }
        int slot = slot(frame.solicited() != 0 ? frame.solicited() : frame.destination());
        if ((expectedAnswers[slot] & ANSWERS) == 0 || expectedAnswers[slot] >>> 2 == frame.port()) {
            return false;
        }
        expectedAnswers[slot]--;
        return true;
    }

    private int slot(long address) {
        return (int) ((address ^ seed) * 0x9e3779b97f4a7c15L >>> 51);
    }

    private long end(long high, long low, int port) {
        return mix(mix(mix(seed ^ high) ^ low) ^ port);
    }

    private static long mix(long value) {
        long mixed = (value ^ value >>> 32) * 0xd6e8feb86659fd93L;
        return mixed ^ mixed >>> 29;
    }
}
