package org.bulkhead.isolation.connection;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.net.api.Protocol;

/**
 * The connections without rules, in the order in which to forget them. There can be too many to look through while
 * packets wait, so there is one queue for each lifetime, and only its head is read.
 */
final class DormantConnections {
    private static final int MAX_CONNECTIONS = 500_000;
    /** A little more than the two hours after which TCP sends its first keep-alive. */
    private static final long TCP_MILLIS = 7_500_000;

    private static final long OTHER_MILLIS = 180_000;

    private final Set<ConnectionEntry> tcp = new LinkedHashSet<>();
    private final Set<ConnectionEntry> others = new LinkedHashSet<>();
    private final SetMultimap<Object, ConnectionEntry> byAccount = LinkedHashMultimap.create();

    /** Gives one to forget if there are now too many: the account's own oldest, if it has more than its share. */
    Optional<ConnectionEntry> add(ConnectionEntry entry, int perAccount) {
        queueOf(entry).add(entry);
        Set<ConnectionEntry> own = byAccount.get(entry.account);
        own.add(entry);
        if (own.size() > perAccount) {
            return head(own);
        }
        return tcp.size() + others.size() > MAX_CONNECTIONS
                ? head(tcp.size() > others.size() ? tcp : others)
                : Optional.empty();
    }

    void remove(ConnectionEntry entry) {
        if (queueOf(entry).remove(entry)) {
            byAccount.remove(entry.account, entry);
        }
    }

    /** Moves an active connection to the tail, since it would block the expiry of those behind it. */
    void postpone(ConnectionEntry entry) {
        if (queueOf(entry).remove(entry)) {
            queueOf(entry).add(entry);
        }
    }

    Optional<ConnectionEntry> overdue(long now) {
        return head(tcp)
                .filter(first -> now - first.lastActive > TCP_MILLIS)
                .or(() -> head(others).filter(first -> now - first.lastActive > OTHER_MILLIS));
    }

    private Set<ConnectionEntry> queueOf(ConnectionEntry entry) {
        return entry.connection.protocol == Protocol.TCP ? tcp : others;
    }

    private static Optional<ConnectionEntry> head(Set<ConnectionEntry> queue) {
        return queue.isEmpty() ? Optional.empty() : Optional.of(queue.iterator().next());
    }
}
