package org.bulkhead.isolation.engine;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.common.packet.Protocol;

/** The connections that isolation knows, by 5-tuple and by device. */
final class ConnectionTable {
    /** Enough to fill every switch's batches. More would only wait longer. */
    static final int INSTALLING_IN_ALL = 512;

    private final Map<Connection, Tracked> byConnection = new LinkedHashMap<>();
    private final SetMultimap<String, Tracked> byBinding = LinkedHashMultimap.create();
    private final Set<Tracked> active = new LinkedHashSet<>();
    private final Multiset<Object> activeByAccount = HashMultiset.create();
    private final Multiset<Object> installingByAccount = HashMultiset.create();
    private final DormantConnections dormant = new DormantConnections();

    Optional<Tracked> find(Connection connection) {
        return Optional.ofNullable(byConnection.get(connection));
    }

    /** The connection itself, or else the entry for any client port that covers it. */
    Optional<Tracked> covering(Connection connection) {
        return find(connection).or(() -> find(connection.fromAnyPort()));
    }

    /** The connection that a packet belongs to, in either direction. */
    Optional<Tracked> carrying(Frame frame) {
        Connection seen = frame.connection();
        if (frame.kind() == Frame.Kind.ECHO_REPLY) {
            return find(seen.reverse());
        }
        // Neither a ping nor a handshake is ever a reply, whatever addresses and ports it has.
        boolean mayBeReply = seen.protocol != Protocol.ICMP && !frame.isTcpOpening();
        Optional<Tracked> exact = find(seen).or(() -> mayBeReply ? find(seen.reverse()) : Optional.empty());
        return exact.or(() -> find(seen.fromAnyPort()))
                .or(() -> mayBeReply ? find(seen.reverse().fromAnyPort()) : Optional.empty());
    }

    List<Tracked> all() {
        return List.copyOf(byConnection.values());
    }

    /** Those with rules, or with rules on their way. */
    List<Tracked> active() {
        return List.copyOf(active);
    }

    int activeCount() {
        return active.size();
    }

    int activeCount(Object account) {
        return activeByAccount.count(account);
    }

    /** While too many connections wait for their rules, a device gets an equal share of the places, and at least one. */
    boolean isOverItsShare(Object account) {
        return installingByAccount.size() >= INSTALLING_IN_ALL
                && installingByAccount.count(account)
                        > (INSTALLING_IN_ALL - 1)
                                / installingByAccount.elementSet().size();
    }

    /** Those with an end at the device. */
    List<Tracked> of(String binding) {
        return List.copyOf(byBinding.get(binding));
    }

    Stream<Tracked> servedBy(String binding) {
        return byBinding.get(binding).stream().filter(tracked -> tracked.server.equals(binding));
    }

    boolean involves(String binding) {
        return byBinding.containsKey(binding);
    }

    Stream<Tracked> between(String one, String other) {
        // A server may have a great many, so it is the other end's that are searched.
        boolean fewer = byBinding.get(one).size() < byBinding.get(other).size();
        String far = fewer ? other : one;
        Predicate<Tracked> endsThere = tracked -> tracked.client.equals(far) || tracked.server.equals(far);
        return byBinding.get(fewer ? one : other).stream().filter(endsThere);
    }

    /** Enters a connection, new or dormant, as one that is getting rules. */
    void activate(Tracked tracked) {
        byConnection.put(tracked.connection, tracked);
        byBinding.put(tracked.client, tracked);
        byBinding.put(tracked.server, tracked);
        dormant.remove(tracked);
        active.add(tracked);
        activeByAccount.add(tracked.account);
        installingByAccount.add(tracked.account);
        tracked.state = Tracked.State.INSTALLING;
    }

    void makeLive(Tracked tracked) {
        setState(tracked, Tracked.State.LIVE);
        tracked.established = true;
    }

    /** Keeps at most {@code perAccount}, so that no device can push out the others' dormant connections. */
    void makeDormant(Tracked tracked, int perAccount) {
        deactivate(tracked);
        dormant.add(tracked, perAccount).ifPresent(this::remove);
    }

    void markActive(Tracked tracked, long now) {
        tracked.lastActive = now;
        if (tracked.isDormant()) {
            dormant.postpone(tracked);
        }
    }

    void remove(Tracked tracked) {
        deactivate(tracked);
        byConnection.remove(tracked.connection, tracked);
        byBinding.remove(tracked.client, tracked);
        byBinding.remove(tracked.server, tracked);
        dormant.remove(tracked);
    }

    void forgetTheLongDormant(long now) {
        for (Optional<Tracked> next = dormant.overdue(now); next.isPresent(); next = dormant.overdue(now)) {
            remove(next.get());
        }
    }

    private void deactivate(Tracked tracked) {
        if (active.remove(tracked)) {
            activeByAccount.remove(tracked.account);
        }
        setState(tracked, Tracked.State.DORMANT);
    }

    private void setState(Tracked tracked, Tracked.State state) {
        if (tracked.state == Tracked.State.INSTALLING) {
            installingByAccount.remove(tracked.account);
        }
        tracked.state = state;
    }
}
