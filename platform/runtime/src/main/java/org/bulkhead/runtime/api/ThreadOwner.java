package org.bulkhead.runtime.api;

import java.util.Optional;

/** A part that has a thread. A {@link Lifecycle} that owns it passes its fault on, which gets the owner restarted. */
public interface ThreadOwner extends AutoCloseable {
    /** Which thread has died or is stuck, and why. Never waits. */
    Optional<String> fault();

    @Override
    void close();
}
