package org.bulkhead.fwoffload.tracking;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;

/**
 * Which connections a firewall must be told to keep, since it does not see their packets. A hold is repeated while the
 * bypass lasts and a few times after, so a lost answer or a restart of the agent needs no acknowledgement.
 */
final class HoldQueue {
    static final long REPEAT_MILLIS = 1_000;
    private static final int REPEATS_AFTER = 5;
    private static final int MAX_IN_ONE_ANSWER = 10_000;

    /** For each firewall, soonest first. */
    private final Map<String, Deque<Hold>> queues = new HashMap<>();

    private final Set<TrackedConnection> queued = new HashSet<>();

    void begin(TrackedConnection tracked) {
        if (queued.add(tracked)) {
            queues.computeIfAbsent(tracked.firewall, any -> new ArrayDeque<>()).addFirst(new Hold(tracked));
        }
    }

    /** The ids to put into an answer to this firewall now. */
    List<String> due(String firewall, long now) {
        Deque<Hold> queue = queues.getOrDefault(firewall, new ArrayDeque<>(0));
        List<String> ids = new ArrayList<>();
        while (!queue.isEmpty() && queue.peekFirst().due <= now && ids.size() < MAX_IN_ONE_ANSWER) {
            Hold hold = queue.removeFirst();
            ids.add(hold.tracked.id);
            hold.due = now + REPEAT_MILLIS;
            hold.left = hold.tracked.record.entry().isPresent() ? REPEATS_AFTER : hold.left - 1;
            if (hold.left > 0) {
                queue.addLast(hold);
            } else {
                queued.remove(hold.tracked);
            }
        }
        return ids;
    }

    @RequiredArgsConstructor
    private static final class Hold {
        final TrackedConnection tracked;
        long due;
        int left = REPEATS_AFTER;
    }
}
