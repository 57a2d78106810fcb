package org.bulkhead.runtime.api;

import java.util.function.Consumer;

/** A value, such as a component's settings, for a part that runs only while its node leads. */
public final class LatestValue<T> {
    private T value;
    private Consumer<T> follower;

    public LatestValue(T first) {
        value = first;
    }

    public synchronized T get() {
        return value;
    }

    public synchronized void set(T next) {
        value = next;
        if (follower != null) {
            follower.accept(next);
        }
    }

    /** Gives the value now and after each change, until the result is closed. */
    public synchronized AutoCloseable follow(Consumer<T> next) {
        follower = next;
        next.accept(value);
        return this::unfollow;
    }

    private synchronized void unfollow() {
        follower = null;
    }
}
