package org.bulkhead.fwoffload.table;

import java.util.List;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** One attempt at a bypass. Answers name it, so that a late one cannot be taken for a later attempt's. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class BypassEntry {
    /** One for each direction, on each switch of the route. */
    public static final int RULES = 2;

    enum State {
        PLANNING,
        INSTALLING,
        INSTALLED,
        GONE
    }

    public final ConnectionRecord record;
    /** When it was decided on. */
    public final long decided;

    final long serial;
    State state = State.PLANNING;
    List<String> switches = List.of();
    boolean priority;
    double weight;
    long packets;
    long bytes;
    long lastActive;
}
