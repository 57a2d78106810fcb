package org.bulkhead.isolation.dot1x.session;

import com.google.common.io.BaseEncoding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.bulkhead.isolation.dot1x.api.Dot1xSession;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.RandomSecret;
import org.bulkhead.runtime.api.RecordStore;
import org.onlab.packet.MacAddress;

/** The sessions in force. A device has at most one at its port, and one from access points. */
public final class RadiusSessions {
    private final CachedRecords<Dot1xSession> records;
    private final Consumer<AuditEvent> audit;
    private final Runnable onChange;

    /** By binding or, for those of access points, by MAC address. */
    private final Map<Object, String> ids = new HashMap<>();

    public RadiusSessions(RecordStore store, Consumer<AuditEvent> audit, Runnable onChange) {
        records = new CachedRecords<>(store, Dot1xSession.class);
        this.audit = audit;
        this.onChange = onChange;
        records.all().forEach(session -> ids.put(keyOf(session), session.id));
    }

    public static String newId() {
        return BaseEncoding.base16().encode(RandomSecret.bytes(8));
    }

    public Optional<Dot1xSession> find(String id) {
        return records.find(id);
    }

    public List<Dot1xSession> matching(Predicate<Dot1xSession> which) {
        return records.all().filter(which).collect(Collectors.toList());
    }

    Optional<Dot1xSession> atPort(String binding) {
        return Optional.ofNullable(ids.get(binding)).flatMap(this::find);
    }

    Optional<Dot1xSession> atAccessPoint(MacAddress mac) {
        return Optional.ofNullable(ids.get(mac)).flatMap(this::find);
    }

    /** Ends the device's earlier session, unless this one continues it. */
    void put(Dot1xSession session) {
        Optional.ofNullable(ids.get(keyOf(session)))
                .filter(id -> !id.equals(session.id))
                .flatMap(this::find)
                .ifPresent(earlier -> end(earlier, Actor.SYSTEM, "the device signed in anew"));
        records.put(session.id, session);
        ids.put(keyOf(session), session.id);
        onChange.run();
    }

    void end(Dot1xSession session, Actor actor, String why) {
        records.remove(session.id);
        ids.remove(keyOf(session));
        record("dot1x-end", session, actor, "ended: " + why);
        onChange.run();
    }

    void record(String type, Dot1xSession session, Actor actor, String what) {
        audit.accept(AuditEvent.change(
                        type,
                        actor,
                        "the session of " + session.user + " on " + Addresses.format(session.mac) + " " + what)
                .with("user", session.user)
                .with("session", session.id));
    }

    void alert(MacAddress mac, Object from, String why) {
        audit.accept(new AuditEvent(
                AuditEvent.Stream.ALERTS, "dot1x-failed", new Actor(Addresses.format(mac), from.toString()), why));
    }

    /** For a change that bears on a session, and is none of its own. */
    void touch() {
        onChange.run();
    }

    private static Object keyOf(Dot1xSession session) {
        return session.binding.<Object>map(id -> id).orElse(session.mac);
    }
}
