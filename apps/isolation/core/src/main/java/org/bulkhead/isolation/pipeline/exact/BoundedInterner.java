package org.bulkhead.isolation.pipeline.exact;

import java.util.function.Function;

/**
 * Swaps a value for an equal one that was made before, as far as a fixed number of them reaches. ONOS keeps every rule
 * whole, and the garbage collector copies all of it, although nearly every part is the same in many rules.
 */
final class BoundedInterner<T> {
    private static final int BITS = 14;
    private static final int GOLDEN = 0x9e3779b9;

    private final Function<T, Object> identity;
    private final Object[] identities = new Object[1 << BITS];
    private final Object[] values = new Object[1 << BITS];

    /** Two values are interchangeable if this gives equal results for them. */
    BoundedInterner(Function<T, Object> identity) {
        this.identity = identity;
    }

    @SuppressWarnings("unchecked")
    T share(T fresh) {
        Object key = identity.apply(fresh);
        int slot = key.hashCode() * GOLDEN >>> Integer.SIZE - BITS;
        if (!key.equals(identities[slot])) {
            identities[slot] = key;
            values[slot] = fresh;
        }
        return (T) values[slot];
    }
}
