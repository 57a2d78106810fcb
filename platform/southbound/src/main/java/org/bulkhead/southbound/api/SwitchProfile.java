package org.bulkhead.southbound.api;

import java.util.Optional;
import java.util.OptionalInt;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;

/** What other apps need to know of a switch's measured behaviour. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class SwitchProfile {
    public static final SwitchProfile UNPROBED =
            new SwitchProfile(Fitness.UNKNOWN, "it was never probed", Optional.empty(), OptionalInt.empty());

    /** Whether the switch's queues keep what they promise. */
    public enum Fitness {
        FIT,
        UNFIT,
        /** Never probed, probed without a conclusion, or probed under another firmware. */
        UNKNOWN
    }

    /** How a rule puts a packet into a queue. */
    public enum QueueSelection {
        SET_QUEUE,
        DSCP
    }

    public final Fitness fitness;
    /** A clause that explains the fitness, such as "it ignored its queues". */
    public final String reason;
    /** The way that was seen to work. */
    public final Optional<QueueSelection> queueSelection;
    /** How many rules table 0 held before it refused one. */
    public final OptionalInt tableCapacity;
}
