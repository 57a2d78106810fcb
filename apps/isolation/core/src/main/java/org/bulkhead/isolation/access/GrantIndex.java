package org.bulkhead.isolation.access;

import java.util.Arrays;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.net.api.HashedValue;

/**
 * For each device and service, the grant that ends last. Among 100,000 grants, every object on the way to one is a
 * miss in the processor's caches. So the table itself holds what a decision needs, and names are interned, which lets
 * them be compared without being read.
 */
final class GrantIndex {
    static final int NONE = -1;

    /** A denser table is searched for longer, but more of it stays in the caches. */
    private static final double MAX_LOAD_FACTOR = 0.8;

    private static final long GOLDEN = 0x9e3779b97f4a7c15L;

    /** Marks a slot among the expiries and not the names, so that a search fetches both from memory at once. */
    private static final long FREE = Long.MIN_VALUE;

    private long[] expiries = free(16);

    /** For each slot, the binding, the service and the grant's id. */
    private String[] names = new String[3 * 16];

    private int size;

    /** The slot, which holds until the next change, or {@link #NONE}. Only interned names are found. */
    int find(HashedValue<String> binding, String service, int serviceHash) {
        for (int slot = home(binding.hash, serviceHash); expiries[slot] != FREE; slot = next(slot)) {
            if (names[3 * slot] == binding.value && names[3 * slot + 1] == service) {
                return slot;
            }
        }
        return NONE;
    }

    int find(String binding, String service) {
        return find(new HashedValue<>(binding.intern()), service.intern(), service.hashCode());
    }

    String id(int slot) {
        return names[3 * slot + 2];
    }

    long expiry(int slot) {
        return expiries[slot];
    }

    void put(Grant grant) {
        remove(grant.binding, grant.service);
        if (size >= MAX_LOAD_FACTOR * mask()) {
            grow();
        }
        enter(grant.binding.intern(), grant.service.intern(), grant.id, grant.expires);
        size++;
    }

    void remove(String binding, String service) {
        int gap = find(binding, service);
        if (gap == NONE) {
            return;
        }
        // Shift later entries back, or the gap would end a search before them.
        for (int slot = next(gap); expiries[slot] != FREE; slot = next(slot)) {
            int home = home(names[3 * slot].hashCode(), names[3 * slot + 1].hashCode());
            if (distance(home, slot) >= distance(gap, slot)) {
                write(gap, names[3 * slot], names[3 * slot + 1], id(slot), expiry(slot));
                gap = slot;
            }
        }
        write(gap, null, null, null, FREE);
        size--;
    }

    private void grow() {
        long[] oldExpiries = expiries;
        String[] old = names;
        expiries = free(2 * oldExpiries.length);
        names = new String[3 * expiries.length];
        for (int slot = 0; slot < oldExpiries.length; slot++) {
            if (oldExpiries[slot] != FREE) {
                enter(old[3 * slot], old[3 * slot + 1], old[3 * slot + 2], oldExpiries[slot]);
            }
        }
    }

    private void enter(String binding, String service, String id, long expiry) {
        int slot = home(binding.hashCode(), service.hashCode());
        while (expiries[slot] != FREE) {
            slot = next(slot);
        }
        write(slot, binding, service, id, expiry);
    }

    private void write(int slot, String binding, String service, String id, long expiry) {
        expiries[slot] = expiry;
        names[3 * slot] = binding;
        names[3 * slot + 1] = service;
        names[3 * slot + 2] = id;
    }

    private int home(int bindingHash, int serviceHash) {
        return (int) ((bindingHash * GOLDEN + serviceHash) * GOLDEN >>> Integer.SIZE) & mask();
    }

    private int next(int slot) {
        return slot + 1 & mask();
    }

    private int distance(int from, int to) {
        return to - from & mask();
    }

    private int mask() {
        return expiries.length - 1;
    }

    private static long[] free(int slots) {
        long[] expiries = new long[slots];
        Arrays.fill(expiries, FREE);
        return expiries;
    }
}
