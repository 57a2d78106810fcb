package org.bulkhead.isolation.access;

import org.bulkhead.isolation.model.Grant;

/**
 * For each device and service, the grant that ends last. What a verdict needs lies in the table itself, because among
 * 100,000 grants every object on the way to one is a miss in the processor's caches.
 */
final class LongestGrants {
    static final int NONE = -1;

    /** A denser table is searched for longer, but more of it stays in the caches. */
    private static final double FULLEST = 0.8;

    private static final long GOLDEN = 0x9e3779b97f4a7c15L;

    /** For each slot, the key's hash, which is 0 only if the slot is free, and the expiry. */
    private long[] numbers = new long[2 * 16];

    /** For each slot, the binding, the service and the grant's id. */
    private String[] names = new String[3 * 16];

    private int size;

    /** The slot, which holds until the next change, or {@link #NONE}. */
    int find(String binding, String service, int serviceHash) {
        long hash = hash(binding, serviceHash);
        for (int slot = home(hash); numbers[2 * slot] != 0; slot = next(slot)) {
            if (numbers[2 * slot] == hash && binding.equals(names[3 * slot]) && service.equals(names[3 * slot + 1])) {
                return slot;
            }
        }
        return NONE;
    }

    int find(String binding, String service) {
        return find(binding, service, service.hashCode());
    }

    String id(int slot) {
        return names[3 * slot + 2];
    }

    long expiry(int slot) {
        return numbers[2 * slot + 1];
    }

    void put(Grant grant) {
        remove(grant.binding, grant.service);
        if (size >= FULLEST * mask()) {
            grow();
        }
        int slot = free(hash(grant.binding, grant.service.hashCode()));
        numbers[2 * slot] = hash(grant.binding, grant.service.hashCode());
        numbers[2 * slot + 1] = grant.expires;
        // Interned like those that are asked about, so that comparing them need not read them.
        names[3 * slot] = grant.binding.intern();
        names[3 * slot + 1] = grant.service.intern();
        names[3 * slot + 2] = grant.id;
        size++;
    }

    void remove(String binding, String service) {
        int gap = find(binding, service);
        if (gap == NONE) {
            return;
        }
        // Those that had to pass over the gap move up, or it would hide them.
        for (int slot = next(gap); numbers[2 * slot] != 0; slot = next(slot)) {
            if (distance(home(numbers[2 * slot]), slot) >= distance(gap, slot)) {
                copy(numbers, names, slot, gap);
                gap = slot;
            }
        }
        copy(new long[2], new String[3], 0, gap);
        size--;
    }

    private void grow() {
        long[] oldNumbers = numbers;
        String[] oldNames = names;
        numbers = new long[2 * oldNumbers.length];
        names = new String[2 * oldNames.length];
        for (int slot = 0; 2 * slot < oldNumbers.length; slot++) {
            if (oldNumbers[2 * slot] != 0) {
                copy(oldNumbers, oldNames, slot, free(oldNumbers[2 * slot]));
            }
        }
    }

    private void copy(long[] fromNumbers, String[] fromNames, int from, int to) {
        System.arraycopy(fromNumbers, 2 * from, numbers, 2 * to, 2);
        System.arraycopy(fromNames, 3 * from, names, 3 * to, 3);
    }

    private int free(long hash) {
        int slot = home(hash);
        while (numbers[2 * slot] != 0) {
            slot = next(slot);
        }
        return slot;
    }

    private int home(long hash) {
        return (int) (hash >>> Integer.SIZE) & mask();
    }

    private int next(int slot) {
        return slot + 1 & mask();
    }

    private int distance(int from, int to) {
        return to - from & mask();
    }

    private int mask() {
        return numbers.length / 2 - 1;
    }

    private static long hash(String binding, int serviceHash) {
        return (binding.hashCode() * GOLDEN + serviceHash) * GOLDEN | 1;
    }
}
