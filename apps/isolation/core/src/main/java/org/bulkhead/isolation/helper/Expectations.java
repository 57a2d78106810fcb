package org.bulkhead.isolation.helper;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.policy.PortRange;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/** The connections that control connections have announced, and that may therefore begin for a while. */
final class Expectations {
    private static final int PER_CLIENT = 1_024;
    /** A helper opens no port of a system service, whatever a message says. */
    static final int FIRST_PORT = 1_024;

    /** One target that one source may connect to, from any port. */
    @RequiredArgsConstructor
    static final class Expectation {
        final FiveTuple target;
        final FiveTuple control;
        final long expires;
        /** How many more connections it opens. */
        int uses;
    }

    private final Map<FiveTuple, Expectation> byTarget = new HashMap<>();
    /** Oldest first. */
    private final SetMultimap<IpAddress, Expectation> byClient = LinkedHashMultimap.create();

    private final Multiset<List<IpAddress>> pairs = HashMultiset.create();

    static FiveTuple target(Protocol protocol, IpAddress from, IpAddress to, int port) {
        return new FiveTuple(protocol, from, FiveTuple.ANY_PORT, to, port);
    }

    void add(FiveTuple target, FiveTuple control, int uses, long expires) {
        if (target.destinationPort < FIRST_PORT
                || target.destinationPort > PortRange.MAX_PORT
                || target.source.version() != target.destination.version()) {
            return;
        }
        remove(target);
        Expectation expectation = new Expectation(target, control, expires);
        expectation.uses = uses;
        byTarget.put(target, expectation);
        byClient.put(control.source, expectation);
        pairs.add(List.of(target.source, target.destination));
        if (byClient.get(control.source).size() > PER_CLIENT) {
            remove(byClient.get(control.source).iterator().next().target);
        }
    }

    /** The control connection that has announced this one, which uses the announcement up. */
    Optional<FiveTuple> take(FiveTuple connection, long now) {
        Expectation found = byTarget.isEmpty() ? null : byTarget.get(connection.fromAnyPort());
        if (found == null || found.expires <= now) {
            return Optional.empty();
        }
        if (--found.uses == 0) {
            remove(found.target);
        }
        return Optional.of(found.control);
    }

    boolean exists(IpAddress from, IpAddress to) {
        return pairs.contains(List.of(from, to));
    }

    void remove(FiveTuple target) {
        Expectation removed = byTarget.remove(target);
        if (removed != null) {
            byClient.remove(removed.control.source, removed);
            pairs.remove(List.of(target.source, target.destination));
        }
    }

    void expire(long now) {
        byTarget.values().stream()
                .filter(each -> each.expires <= now)
                .collect(Collectors.toList())
                .forEach(each -> remove(each.target));
    }
}
