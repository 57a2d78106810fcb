package org.bulkhead.fwoffload.policy;

import com.google.common.hash.Hashing;
import java.util.SplittableRandom;

/**
 * Finds the flows that stay heavy, in a table of fixed size, after algorithm 6 of Z. Zha's thesis. The switch's sampling decides which
 * packets draw a coupon. A flow is heavy in a second in which it has drawn enough different ones.
 */
public final class CouponCollector {
    private static final int CELLS = 16_384;
    /** The cells that one flow may have. */
    private static final int WAYS = 4;

    private static final int COUPONS = 8;
    /** That takes five draws on average. */
    private static final int NEEDED = 4;

    private static final long EPOCH_MILLIS = 1_000;

    private final SplittableRandom random = new SplittableRandom(0);
    private final int[] keys = new int[CELLS];
    private final long[] epochs = new long[CELLS];
    private final byte[] coupons = new byte[CELLS];
    private final boolean[] wasHeavy = new boolean[CELLS];

    /** Whether the flow is heavy in this second and was in the one before. A flow that finds no cell is not counted. */
    public boolean draw(int key, long now) {
        long epoch = now / EPOCH_MILLIS;
        int cell = cellOf(key, epoch);
        if (cell < 0) {
            return false;
        }
        if (keys[cell] != key || epochs[cell] != epoch) {
            wasHeavy[cell] = keys[cell] == key && epochs[cell] == epoch - 1 && isHeavy(cell);
            keys[cell] = key;
            epochs[cell] = epoch;
            coupons[cell] = 0;
        }
        coupons[cell] |= (byte) (1 << random.nextInt(COUPONS));
        return wasHeavy[cell] && isHeavy(cell);
    }

    private int cellOf(int key, long epoch) {
        int first = Math.floorMod(Hashing.murmur3_32().hashInt(key).asInt(), CELLS / WAYS) * WAYS;
        int free = -1;
        for (int cell = first; cell < first + WAYS; cell++) {
            if (keys[cell] == key) {
                return cell;
            }
            boolean taken = coupons[cell] != 0 && (epochs[cell] == epoch || epochs[cell] == epoch - 1 && isHeavy(cell));
            free = taken ? free : cell;
        }
        return free;
    }

    private boolean isHeavy(int cell) {
        return Integer.bitCount(Byte.toUnsignedInt(coupons[cell])) >= NEEDED;
    }
}
