package org.bulkhead.net.api;

/** A value with its hash, so that it can be looked for in a table without being fetched from memory itself. */
public final class HashedValue<V> {
    public final int hash;
    public final V value;

    public HashedValue(V value) {
        this(value, value.hashCode());
    }

    HashedValue(V value, int hash) {
        this.value = value;
        this.hash = hash;
    }

    /** Reads neither if they are the same object. */
    public boolean is(V other) {
        return value == other || value.equals(other);
    }
}
