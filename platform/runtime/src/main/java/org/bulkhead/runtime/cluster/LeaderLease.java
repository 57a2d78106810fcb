package org.bulkhead.runtime.cluster;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * The right to lead, for a few seconds at a time.
 *
 * <p>ONOS's election says who should lead, but a node that is cut off never learns that it has lost. So the leader also
 * keeps rewriting one stored value, and stops leading {@link #HOLD_MILLIS} after it began the last write that
 * succeeded. Another node takes over only when it has seen the value stand still for longer. Each measures on its own
 * clock, so clocks need not agree.
 */
final class LeaderLease {
    static final long RENEW_MILLIS = 500;
    static final long HOLD_MILLIS = 5_000;
    static final long TAKE_OVER_MILLIS = HOLD_MILLIS + 500;

    /** Less than the 2.5 s after which storage gives a silent node's switches to others. */
    static final long OVERDUE_MILLIS = 1_500;

    private static final String KEY = "leader";

    /** One unbroken holding of the lease. */
    final class Hold {
        private volatile long until;
        private volatile boolean over;

        boolean isCurrent() {
            if (!over && clock.getAsLong() - until >= 0) {
                over = true;
            }
            return !over;
        }

        void end() {
            over = true;
        }
    }

    private final AtomicStringMap map;
    private final String signature;
    private final LongSupplier clock;
    private volatile Hold hold;
    private volatile String seen;
    private long seenSince;
    private long writes;

    /** The incarnation tells this run of the node from earlier ones. The clock is monotonic, in milliseconds. */
    LeaderLease(AtomicStringMap map, String node, String incarnation, LongSupplier clock) {
        this.map = map;
        this.signature = node + " " + incarnation + " ";
        this.clock = clock;
    }

    Optional<Hold> hold() {
        return Optional.ofNullable(hold).filter(Hold::isCurrent);
    }

    boolean isOverdue() {
        return hold().filter(own -> clock.getAsLong() - (own.until - HOLD_MILLIS) >= OVERDUE_MILLIS)
                .isPresent();
    }

    /** The node that held it when storage last answered. */
    Optional<String> holder() {
        return Optional.ofNullable(seen).map(value -> value.split(" ")[0]);
    }

    /** Renews, takes or hands back the lease, as is due. Waits for storage, and throws if that does not answer. */
    synchronized void step(boolean elected) {
        String value = await(map.read(KEY));
        if (!Objects.equals(value, seen)) {
            seenSince = clock.getAsLong();
            seen = value;
        }
        boolean own = value != null && value.startsWith(signature);
        boolean vacant = value == null || clock.getAsLong() - seenSince >= TAKE_OVER_MILLIS;
        if (own && hold().isPresent() || elected && (own || vacant)) {
            write(value);
        } else if (own && await(map.swap(KEY, value, null))) {
            seen = null;
        }
    }

    private void write(String from) {
        long began = clock.getAsLong();
        String to = signature + ++writes;
        if (await(map.swap(KEY, from, to))) {
            Hold extended = hold().orElseGet(Hold::new);
            extended.until = began + HOLD_MILLIS;
            hold = extended;
            seen = to;
        }
    }

    private static <T> T await(CompletableFuture<T> answer) {
        return answer.copy().orTimeout(HOLD_MILLIS, TimeUnit.MILLISECONDS).join();
    }
}
