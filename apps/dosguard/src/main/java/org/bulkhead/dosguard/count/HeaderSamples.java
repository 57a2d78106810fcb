package org.bulkhead.dosguard.count;

import java.util.ArrayList;
import java.util.List;
import org.bulkhead.net.api.FrameHeaders;

/** The headers of the latest counted frames, each with its sender: the evidence that a rule is made from. */
public final class HeaderSamples {
    private static final int KEPT = 1 << 12;
    /** A sample is packed into one cache line. */
    private static final int WORDS = 1 + FrameHeaders.PACKED_WORDS;

    private final long[] words = new long[KEPT * WORDS];
    private long added;

    /** The input port is not kept, since it follows from the sender. */
    public void add(int sender, FrameHeaders frame, double cost) {
        int at = at(added++);
        words[at] = (long) sender << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits((float) cost));
        frame.pack(words, at + 1);
    }

    /** A position that later calls can look back to. */
    public long mark() {
        return added;
    }

    /** A sender's frames since the mark, newest first, until they add up to this cost or this number. */
    public List<FrameHeaders> latest(int sender, long mark, double cost, int most) {
        List<FrameHeaders> found = new ArrayList<>();
        double sum = 0;
        for (long next = added - 1; next >= Math.max(mark, added - KEPT) && sum < cost && found.size() < most; next--) {
            long first = words[at(next)];
            if (first >> 32 == sender) {
                found.add(FrameHeaders.unpack(words, at(next) + 1));
                sum += Float.intBitsToFloat((int) first);
            }
        }
        return found;
    }

    private static int at(long position) {
        return ((int) position & KEPT - 1) * WORDS;
    }
}
