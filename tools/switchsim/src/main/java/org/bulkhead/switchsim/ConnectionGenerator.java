package org.bulkhead.switchsim;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** Connections that arrive at random, however the earlier ones have fared. Times are in nanoseconds. */
final class ConnectionGenerator {
    /** Every fourth client is greedy. */
    static final int GREEDY_EVERY = 4;

    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final long GRACE = 2 * SECOND;

    final List<ConnectionAttempt> attempts = new ArrayList<>();
    final long start;
    private final LeafSpineNetwork network;
    private final SplittableRandom random = new SplittableRandom(1);
    private long end;
    private long limit = GRACE;
    private int mayBeLate = Integer.MAX_VALUE;
    private int firstOfLastPhase;
    private int opened;
    private int checked;
    private int late;

    ConnectionGenerator(LeafSpineNetwork network, long start) {
        this.network = network;
        this.start = start;
        end = start;
    }

    /** All clients together open {@code rate} connections a second, and the greedy ones {@code excess} more. */
    void addPhase(int seconds, int rate, int excess) {
        long from = end;
        firstOfLastPhase = attempts.size();
        end += seconds * SECOND;
        int clients = network.clients.size();
        for (long due = from + gap(rate + excess); due < end; due += gap(rate + excess)) {
            int client = random.nextInt(rate + excess) < rate
                    ? random.nextInt(clients)
                    : random.nextInt(clients / GREEDY_EVERY) * GREEDY_EVERY;
            attempts.add(new ConnectionAttempt(network.clients.get(client), due));
        }
    }

    /** Ends the load early when over 1% of its last phase's connections have taken this long. Call it last. */
    void requireP99Under(long nanos) {
        limit = nanos;
        checked = firstOfLastPhase;
        mayBeLate = (attempts.size() - firstOfLastPhase) / 100;
    }

    /** Opens what is due, and returns whether the load goes on. */
    boolean advance(long now) {
        for (; opened < attempts.size() && attempts.get(opened).due <= now; opened++) {
            network.handshakes.open(attempts.get(opened));
        }
        for (; checked < opened && now - attempts.get(checked).due >= limit; checked++) {
            late += attempts.get(checked).took >= limit ? 1 : 0;
        }
        return !wasCutShort() && (now < end || now < end + GRACE && !network.handshakes.areDone());
    }

    boolean wasCutShort() {
        return late > mayBeLate;
    }

    List<ConnectionAttempt> opened() {
        return attempts.subList(0, opened);
    }

    private long gap(int rate) {
        return (long) (-Math.log(1 - random.nextDouble()) * SECOND / rate);
    }
}
