package org.bulkhead.dosguard.count;

import java.util.ArrayList;
import java.util.List;

/** The headers of the latest counted frames, each with its sender: the evidence that a rule is made from. */
public final class Samples {
    private static final int KEPT = 1 << 12;
    /** A sample is packed into one cache line. */
    private static final int WORDS = 8;

    private final long[] words = new long[KEPT * WORDS];
    private long added;

    /** The port is left out, since the sender says it. */
    public void add(int sender, Headers frame, double cost) {
        int at = at(added++);
        words[at] = (long) sender << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits((float) cost));
        words[at + 1] = frame.sourceMac << 16 | frame.sourcePort;
        words[at + 2] = frame.destinationMac << 16 | frame.destinationPort;
        words[at + 3] = (long) (frame.present << 16 | frame.vlan) << 32
                | (long) frame.etherType << 16
                | frame.protocol << 8
                | frame.icmpType;
        words[at + 4] = frame.sourceHigh;
        words[at + 5] = frame.source;
        words[at + 6] = frame.destinationHigh;
        words[at + 7] = frame.destination;
    }

    /** A position that later calls can look back to. */
    public long mark() {
        return added;
    }

    /** A sender's frames since the mark, newest first, until they add up to this cost or this number. */
    public List<Headers> latest(int sender, long mark, double cost, int most) {
        List<Headers> found = new ArrayList<>();
        double sum = 0;
        for (long next = added - 1; next >= Math.max(mark, added - KEPT) && sum < cost && found.size() < most; next--) {
            long first = words[at(next)];
            if (first >> 32 == sender) {
                found.add(unpack(at(next)));
                sum += Float.intBitsToFloat((int) first);
            }
        }
        return found;
    }

    private Headers unpack(int at) {
        Headers frame = new Headers();
        frame.sourceMac = words[at + 1] >>> 16;
        frame.sourcePort = (char) words[at + 1];
        frame.destinationMac = words[at + 2] >>> 16;
        frame.destinationPort = (char) words[at + 2];
        long small = words[at + 3];
        frame.present = (int) (small >>> 48);
        frame.vlan = (char) (small >>> 32);
        frame.etherType = (char) (small >>> 16);
        frame.protocol = (int) (small >>> 8) & 0xff;
        frame.icmpType = (int) small & 0xff;
        frame.sourceHigh = words[at + 4];
        frame.source = words[at + 5];
        frame.destinationHigh = words[at + 6];
        frame.destination = words[at + 7];
        return frame;
    }

    private static int at(long position) {
        return ((int) position & KEPT - 1) * WORDS;
    }
}
