package org.bulkhead.common;

/** A value with its hash, so that it can be looked for in a table without being fetched from memory itself. */
public final class Hashed<V> {
    public final int hash;
    public final V value;

    public Hashed(V value) {
        this(value, value.hashCode());
    }

    Hashed(V value, int hash) {
        this.value = value;
        this.hash = hash;
    }

    /** Reads neither if they are the same object. */
    public boolean is(V other) {
        return value == other || value.equals(other);
    }
}
