package org.bulkhead.net.api;

import java.security.SecureRandom;

/** A map whose keys are one word or three, and lie in the table itself. The first word is never 0. */
final class LongKeyMap<V> {
    private static final double FULLEST = 0.7;
    private static final long GOLDEN = 0x9e3779b97f4a7c15L;
    private static final SecureRandom SALTS = new SecureRandom();

    /** Hosts choose their addresses, and must not be able to make them collide. */
    private final long salt = SALTS.nextLong();

    private final int words;
    private long[] keys;
    private Object[] values = new Object[8];
    private int[] hashes = new int[8];
    private int size;

    /** With one word, pass 0 for the other two. */
    LongKeyMap(int words) {
        this.words = words;
        keys = new long[values.length * words];
    }

    /** Null if there is none. */
    @SuppressWarnings("unchecked")
    V get(long first, long second, long third) {
        return (V) values[slot(first, second, third)];
    }

    /** The same with the hash that the value had when it was stored. */
    @SuppressWarnings("unchecked")
    HashedValue<V> getHashed(long first, long second, long third) {
        int slot = slot(first, second, third);
        return values[slot] == null ? null : new HashedValue<>((V) values[slot], hashes[slot]);
    }

    /** Null removes the key. */
    void set(long first, long second, long third, V value) {
        if (value == null) {
            remove(slot(first, second, third));
            return;
        }
        if (size >= FULLEST * values.length) {
            grow();
        }
        store(first, second, third, value);
    }

    /** Where the key is, or would go. */
    private int slot(long first, long second, long third) {
        long hash = mix(mix(first ^ salt) + second);
        int slot = (int) (words == 1 ? hash : mix(hash + third)) & values.length - 1;
        while (keys[slot * words] != 0
                && (keys[slot * words] != first || word(keys, slot, 1) != second || word(keys, slot, 2) != third)) {
            slot = next(slot);
        }
        return slot;
    }

    private void store(long first, long second, long third, Object value) {
        int slot = slot(first, second, third);
        size += values[slot] == null ? 1 : 0;
        values[slot] = value;
        hashes[slot] = value.hashCode();
        System.arraycopy(new long[] {first, second, third}, 0, keys, slot * words, words);
    }

    private void remove(int gap) {
        if (values[gap] == null) {
            return;
        }
        clear(gap);
        // Those that had to pass over the gap are entered anew, or it would hide them.
        for (int slot = next(gap); values[slot] != null; slot = next(slot)) {
            long first = keys[slot * words];
            Object value = values[slot];
            clear(slot);
            store(first, word(keys, slot, 1), word(keys, slot, 2), value);
        }
    }

    private void clear(int slot) {
        keys[slot * words] = 0;
        values[slot] = null;
        size--;
    }

    private void grow() {
        long[] oldKeys = keys;
        Object[] oldValues = values;
        keys = new long[2 * oldKeys.length];
        values = new Object[2 * oldValues.length];
        hashes = new int[values.length];
        size = 0;
        for (int slot = 0; slot < oldValues.length; slot++) {
            if (oldValues[slot] != null) {
                store(oldKeys[slot * words], word(oldKeys, slot, 1), word(oldKeys, slot, 2), oldValues[slot]);
            }
        }
    }

    private long word(long[] table, int slot, int which) {
        return which < words ? table[slot * words + which] : 0;
    }

    private int next(int slot) {
        return slot + 1 & values.length - 1;
    }

    private static long mix(long value) {
        long mixed = (value ^ value >>> Integer.SIZE) * GOLDEN;
        return mixed ^ mixed >>> Integer.SIZE;
    }
}
