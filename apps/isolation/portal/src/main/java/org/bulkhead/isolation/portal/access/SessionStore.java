package org.bulkhead.isolation.portal.access;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.portal.api.PortalEvent;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.RandomSecret;
import org.bulkhead.runtime.api.RecordStore;

/** Who is signed in where. */
public final class SessionStore {
    static final int MAX_PER_USER = 20;

    private final CachedRecords<PortalSession> records;
    private final BiConsumer<PortalEvent.Type, Object> events;
    private volatile long lifeMillis;
    private volatile long idleMillis;

    public SessionStore(RecordStore store, BiConsumer<PortalEvent.Type, Object> events) {
        this.records = new CachedRecords<>(store, PortalSession.class);
        this.events = events;
    }

    public void limit(int lifeSeconds, int idleSeconds) {
        lifeMillis = lifeSeconds * 1000L;
        idleMillis = idleSeconds * 1000L;
    }

    public int lifeSeconds() {
        return (int) (lifeMillis / 1000);
    }

    /** What a page must repeat with each change. Another site can make a browser send the cookie, but not this. */
    public static String csrfToken(String cookie) {
        return RandomSecret.hash("csrf " + cookie);
    }

    /** Returns the cookie. */
    synchronized String open(String user, String binding, String browser, Proof proof, long now) {
        of(user).stream().skip(MAX_PER_USER - 1).forEach(this::remove);
        String cookie = RandomSecret.token();
        PortalSession session = new PortalSession(
                RandomSecret.hash(cookie),
                user,
                binding,
                browser,
                now,
                now,
                proof.time,
                proof.secondFactor ? proof.time : 0);
        records.put(session.id, session);
        events.accept(PortalEvent.Type.SESSION_OPENED, session.info());
        return cookie;
    }

    Optional<PortalSession> find(String cookie, long now) {
        return records.find(RandomSecret.hash(cookie)).filter(session -> !hasExpired(session, now));
    }

    Optional<PortalSession> current(PortalSession session) {
        return records.find(session.id);
    }

    /** Coarsely, since an open page asks every few seconds and each update is a write to storage. */
    synchronized void touch(PortalSession session, long now) {
        if (now - session.lastSeen > idleMillis / 10) {
            update(session, stored -> stored.withLastSeen(now));
        }
    }

    /** The user has shown their credentials again. */
    synchronized void confirm(PortalSession session, Proof proof) {
        update(
                session,
                stored -> stored.withAuthenticated(proof.time)
                        .withSecondFactor(proof.secondFactor ? proof.time : stored.secondFactor));
    }

    /** Most recently seen first. */
    public List<PortalSession> of(String user) {
        return all().filter(session -> session.user.equals(user))
                .sorted(Comparator.comparingLong((PortalSession session) -> session.lastSeen)
                        .reversed())
                .collect(Collectors.toList());
    }

    public Stream<PortalSession> all() {
        return records.all();
    }

    boolean hasExpired(PortalSession session, long now) {
        return now - session.created >= lifeMillis || now - session.lastSeen >= idleMillis;
    }

    synchronized void close(Predicate<PortalSession> which) {
        all().filter(which).forEach(this::remove);
    }

    void flush() {
        records.flush();
    }

    private void remove(PortalSession session) {
        records.remove(session.id);
        events.accept(PortalEvent.Type.SESSION_CLOSED, session.info());
    }

    private void update(PortalSession session, UnaryOperator<PortalSession> change) {
        records.find(session.id).ifPresent(stored -> records.put(stored.id, change.apply(stored)));
    }
}
