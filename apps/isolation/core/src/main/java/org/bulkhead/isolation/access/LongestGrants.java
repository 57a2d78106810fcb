package org.bulkhead.isolation.access;

import org.bulkhead.common.Hashed;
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

    /** A byte of each key's hash, which is 0 only if the slot is free. A search seldom has to read more. */
    private byte[] tags = new byte[16];

    private long[] expiries = new long[16];

    /** For each slot, the binding, the service and the grant's id. */
    private String[] names = new String[3 * 16];

    private int size;

    /** The slot, which holds until the next change, or {@link #NONE}. */
    int find(Hashed<String> binding, String service, int serviceHash) {
        long hash = hash(binding.hash, serviceHash);
        for (int slot = home(hash); tags[slot] != 0; slot = next(slot)) {
            if (tags[slot] == tag(hash) && binding.is(names[3 * slot]) && service.equals(names[3 * slot + 1])) {
                return slot;
            }
        }
        return NONE;
    }

    int find(String binding, String service) {
        return find(new Hashed<>(binding), service, service.hashCode());
    }

    String id(int slot) {
        return names[3 * slot + 2];
    }

    long expiry(int slot) {
        return expiries[slot];
    }

    void put(Grant grant) {
        remove(grant.binding, grant.service);
        if (size >= FULLEST * mask()) {
            grow();
        }
        // Interned like those that are asked about, so that comparing them need not read them.
        enter(grant.binding.intern(), grant.service.intern(), grant.id, grant.expires);
        size++;
    }

    void remove(String binding, String service) {
        int gap = find(binding, service);
        if (gap == NONE) {
            return;
        }
        // Those that had to pass over the gap move up, or it would hide them.
        for (int slot = next(gap); tags[slot] != 0; slot = next(slot)) {
            if (distance(home(hash(names[3 * slot].hashCode(), names[3 * slot + 1].hashCode())), slot)
                    >= distance(gap, slot)) {
                write(gap, tags[slot], names[3 * slot], names[3 * slot + 1], id(slot), expiry(slot));
                gap = slot;
            }
        }
        write(gap, (byte) 0, null, null, null, 0);
        size--;
    }

    private void grow() {
        long[] oldExpiries = expiries;
        String[] old = names;
        tags = new byte[2 * tags.length];
        expiries = new long[tags.length];
        names = new String[3 * tags.length];
        for (int slot = 0; slot < oldExpiries.length; slot++) {
            if (old[3 * slot] != null) {
                enter(old[3 * slot], old[3 * slot + 1], old[3 * slot + 2], oldExpiries[slot]);
            }
        }
    }

    private void enter(String binding, String service, String id, long expiry) {
        long hash = hash(binding.hashCode(), service.hashCode());
        int slot = home(hash);
        while (tags[slot] != 0) {
            slot = next(slot);
        }
        write(slot, tag(hash), binding, service, id, expiry);
    }

    private void write(int slot, byte tag, String binding, String service, String id, long expiry) {
        tags[slot] = tag;
        expiries[slot] = expiry;
        names[3 * slot] = binding;
        names[3 * slot + 1] = service;
        names[3 * slot + 2] = id;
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
        return tags.length - 1;
    }

    private static byte tag(long hash) {
        return (byte) (hash >>> Long.SIZE - Byte.SIZE | 1);
    }

    private static long hash(int bindingHash, int serviceHash) {
        return (bindingHash * GOLDEN + serviceHash) * GOLDEN;
    }
}
