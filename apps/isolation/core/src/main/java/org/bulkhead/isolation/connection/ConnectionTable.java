package org.bulkhead.isolation.connection;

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
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;

/** The connections that isolation knows, by 5-tuple and by device. */
@RequiredArgsConstructor
public final class ConnectionTable {
    /** Enough to fill every switch's batches. More would only wait longer. */
    public static final int MAX_INSTALLING = 512;

    public final RevokedConnections revoked = new RevokedConnections();

    private final Map<FiveTuple, ConnectionEntry> byConnection = new LinkedHashMap<>();
    private final SetMultimap<String, ConnectionEntry> byBinding = LinkedHashMultimap.create();
    private final Set<ConnectionEntry> active = new LinkedHashSet<>();
    private final Multiset<Object> activeByAccount = HashMultiset.create();
    private final Multiset<Object> installingByAccount = HashMultiset.create();
    private final DormantConnections dormant = new DormantConnections();

    /** Is told what allowed a client's packets, and when. */
    private final ObjLongConsumer<Decision> onUse;

    public Optional<ConnectionEntry> find(FiveTuple connection) {
        return Optional.ofNullable(byConnection.get(connection));
    }

    /** The connection itself, or else the entry for any client port that covers it. */
    public Optional<ConnectionEntry> covering(FiveTuple connection) {
        return find(connection).or(() -> find(connection.fromAnyPort()));
    }

    /** The connection that a packet belongs to, in either direction. */
    public Optional<ConnectionEntry> matching(Frame frame) {
        FiveTuple seen = frame.connection();
        if (frame.kind() == Frame.Kind.ECHO_REPLY) {
            return find(seen.reverse());
        }
        // Neither a ping nor a handshake is ever a reply, whatever addresses and ports it has.
        boolean mayBeReply = seen.protocol != Protocol.ICMP && !frame.isTcpOpening();
        Optional<ConnectionEntry> exact = find(seen).or(() -> mayBeReply ? find(seen.reverse()) : Optional.empty());
        return exact.or(() -> find(seen.fromAnyPort()))
                .or(() -> mayBeReply ? find(seen.reverse().fromAnyPort()) : Optional.empty());
    }

    public List<ConnectionEntry> all() {
        return List.copyOf(byConnection.values());
    }

    /** Those with rules, or with rules on their way. */
    public List<ConnectionEntry> active() {
        return List.copyOf(active);
    }

    public int activeCount() {
        return active.size();
    }

    public int activeCount(Object account) {
        return activeByAccount.count(account);
    }

    void markSent(ConnectionEntry entry, Decision decision, long now) {
        entry.lastSent = now;
        noteUse(decision, now);
    }

    void noteUse(Decision decision, long now) {
        onUse.accept(decision, now);
    }

    /** While too many connections wait for their rules, a device gets an equal share of the places, and at least one. */
    boolean exceedsFairShare(Object account) {
        return installingByAccount.size() >= MAX_INSTALLING
                && installingByAccount.count(account)
                        > (MAX_INSTALLING - 1)
                                / installingByAccount.elementSet().size();
    }

    /** Those with an end at the device. */
    public List<ConnectionEntry> of(String binding) {
        return List.copyOf(byBinding.get(binding));
    }

    public Stream<ConnectionEntry> servedBy(String binding) {
        return byBinding.get(binding).stream().filter(entry -> entry.server.equals(binding));
    }

    public boolean involves(String binding) {
        return byBinding.containsKey(binding);
    }

    public Stream<ConnectionEntry> between(String one, String other) {
        // A server may have a great many, so it is the other end's that are searched.
        boolean fewer = byBinding.get(one).size() < byBinding.get(other).size();
        String far = fewer ? other : one;
        Predicate<ConnectionEntry> endsThere = entry -> entry.client.equals(far) || entry.server.equals(far);
        return byBinding.get(fewer ? one : other).stream().filter(endsThere);
    }

    /** Enters a connection, new or dormant, as one that is getting rules. */
    void activate(ConnectionEntry entry) {
        byConnection.put(entry.connection, entry);
        byBinding.put(entry.client, entry);
        byBinding.put(entry.server, entry);
        dormant.remove(entry);
        active.add(entry);
        activeByAccount.add(entry.account);
        installingByAccount.add(entry.account);
        entry.state = ConnectionEntry.State.INSTALLING;
    }

    void makeLive(ConnectionEntry entry) {
        setState(entry, ConnectionEntry.State.LIVE);
        entry.established = true;
    }

    /** Keeps at most {@code perAccount}, so that no device can push out the others' dormant connections. */
    void makeDormant(ConnectionEntry entry, int perAccount) {
        deactivate(entry);
        dormant.add(entry, perAccount).ifPresent(this::remove);
    }

    void markActive(ConnectionEntry entry, long now) {
        entry.lastActive = now;
        if (entry.isDormant()) {
            dormant.postpone(entry);
        }
    }

    void remove(ConnectionEntry entry) {
        deactivate(entry);
        byConnection.remove(entry.connection, entry);
        byBinding.remove(entry.client, entry);
        byBinding.remove(entry.server, entry);
        dormant.remove(entry);
    }

    public void expireDormant(long now) {
        for (Optional<ConnectionEntry> next = dormant.overdue(now); next.isPresent(); next = dormant.overdue(now)) {
            remove(next.get());
        }
    }

    private void deactivate(ConnectionEntry entry) {
        if (active.remove(entry)) {
            activeByAccount.remove(entry.account);
        }
        setState(entry, ConnectionEntry.State.DORMANT);
    }

    private void setState(ConnectionEntry entry, ConnectionEntry.State state) {
        if (entry.state == ConnectionEntry.State.INSTALLING) {
            installingByAccount.remove(entry.account);
        }
        entry.state = state;
    }
}
