package org.bulkhead.isolation.dot1x;

import com.google.common.collect.Ordering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BiConsumer;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.dot1x.api.Dot1xService;
import org.bulkhead.isolation.dot1x.api.Dot1xSession;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings;
import org.bulkhead.isolation.dot1x.api.Dot1xStatus;
import org.bulkhead.isolation.dot1x.session.Dot1xEngine;
import org.bulkhead.isolation.dot1x.session.RadiusSessions;
import org.bulkhead.isolation.portal.api.NetworkLogin;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.EventLoop;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.runtime.api.SafeText;

/** 802.1X, with storage, a clock and threads, for one term of its node as the leader. */
final class LeaderDot1x implements Dot1xService {
    private static final int STORAGE_VERSION = 1;
    private static final String KEY = "settings";
    private static final long TICK_MILLIS = 100;
    private static final long CHANGE_MILLIS = 20;
    private static final long SYNC_MILLIS = 1_000;

    private final IsolationService isolation;
    private final PortalService portal;
    private final AuditLog audit;
    private final RecordStore settingsStore;
    private final RecordStore sessionStore;
    private final RadiusSessions sessions;
    private final EventLoop loop;
    private final Object syncing = new Object();
    private volatile boolean changed = true;
    private long synced;

    /** Changed on the loop alone. */
    private volatile Optional<RunningEngine> current = Optional.empty();

    LeaderDot1x(IsolationService isolation, PortalService portal, AuditLog log, LeaderTerm term, Lifecycle running) {
        this.isolation = isolation;
        this.portal = portal;
        ScheduledExecutorService writer = running.thread("bulkhead-dot1x-store");
        settingsStore = new RecordStore(term.store("bulkhead-dot1x-settings"), STORAGE_VERSION, writer);
        sessionStore = new RecordStore(term.store("bulkhead-dot1x-sessions"), STORAGE_VERSION, writer);
        audit = log.confirmedBy(() -> RecordStore.stored(List.of(settingsStore, sessionStore)), term::isCurrent);
        sessions = new RadiusSessions(sessionStore, audit::record, () -> changed = true);
        Optional<Dot1xSettings> stored = settingsStore.load(KEY, Dot1xSettings.class);
        running.own(() -> current.ifPresent(RunningEngine::close));
        loop = running.own(new EventLoop("bulkhead-dot1x"));
        loop.call(() -> use(stored));
        if (stored.isEmpty()) {
            loop.execute(() -> Dot1xEngine.endAll(sessions, Actor.SYSTEM));
        }
        Lifecycle.repeat(running.thread("bulkhead-dot1x-timer"), this::tick, TICK_MILLIS);
        Lifecycle.repeat(running.thread("bulkhead-dot1x-logins"), this::syncIfDue, CHANGE_MILLIS);
    }

    @Override
    public Dot1xStatus status() {
        return loop.call(() -> {
            List<String> warnings = new ArrayList<>();
            current.ifPresent(running -> {
                warnings.addAll(running.failures);
                running.engine
                        .client
                        .silentServers()
                        .forEach(
                                server -> warnings.add(
                                        "the RADIUS server " + server.address + " port " + server.port
                                                + " does not answer; check that it runs, and has this controller as a client with the same secret"));
            });
            return new Dot1xStatus(
                    current.isPresent(), sessions.matching(any -> true).size(), loop.shed(), warnings);
        });
    }

    @Override
    public Dot1xSettings.Dot1xInfo settings() {
        Optional<Dot1xSettings> shown = current.map(running -> running.settings.withoutSecrets());
        return new Dot1xSettings.Dot1xInfo(shown.isPresent(), shown.orElse(null));
    }

    @Override
    public synchronized Dot1xSettings.Dot1xInfo configure(Optional<Dot1xSettings> next, Actor actor) {
        loop.call(() -> {
            Optional<Dot1xSettings> before = current.map(running -> running.settings);
            List<String> failures = use(next);
            if (!failures.isEmpty()) {
                use(before);
                throw ApiException.conflict(failures.get(0));
            }
            if (next.isEmpty()) {
                Dot1xEngine.endAll(sessions, actor);
            }
            return null;
        });
        next.ifPresentOrElse(settings -> settingsStore.put(KEY, settings), () -> settingsStore.remove(KEY));
        audit.record(AuditEvent.change(
                "dot1x-settings", actor, (next.isPresent() ? "set" : "removed") + " the settings of 802.1X"));
        settingsStore.flush();
        sync();
        return settings();
    }

    @Override
    public List<Dot1xSession> sessions() {
        return Ordering.from(Comparator.comparingLong((Dot1xSession session) -> -session.since))
                .sortedCopy(sessions.matching(any -> true));
    }

    @Override
    public Dot1xSession reauthenticate(String id, Actor actor) {
        return change(id, (engine, session) -> engine.reauthenticate(session, actor, System.currentTimeMillis()));
    }

    @Override
    public Dot1xSession disconnect(String id, Actor actor) {
        Dot1xSession ended = change(
                id,
                (engine, session) ->
                        engine.end(session, actor, "an operator disconnected it", System.currentTimeMillis()));
        sessionStore.flush();
        sync();
        return ended;
    }

    private Dot1xSession change(String id, BiConsumer<Dot1xEngine, Dot1xSession> change) {
        return loop.call(() -> {
            Dot1xSession session = sessions.find(id)
                    .orElseThrow(() -> ApiException.notFound("id: no session is " + SafeText.quoted(id)));
            change.accept(current.orElseThrow().engine, session);
            return session;
        });
    }

    /** Returns why some of its sockets did not open. */
    private List<String> use(Optional<Dot1xSettings> settings) {
        current.ifPresent(RunningEngine::close);
        current = settings.map(own -> new RunningEngine(own, sessions, isolation, loop, audit));
        return current.map(running -> running.failures).orElse(List.of());
    }

    private void tick() {
        if (current.isPresent()) {
            loop.call(() -> {
                current.filter(RunningEngine::isAttached)
                        .ifPresent(running -> running.engine.tick(System.currentTimeMillis()));
                return null;
            });
        }
    }

    private void syncIfDue() {
        if (changed || current.isPresent() && System.currentTimeMillis() - synced >= SYNC_MILLIS) {
            synced = System.currentTimeMillis();
            sync();
        }
    }

    /** Tells the portal who is signed in, and ends the sessions that it refuses. */
    private void sync() {
        synchronized (syncing) {
            changed = false;
            try {
                Optional<List<NetworkLogin>> logins = loop.call(() -> current.isEmpty()
                        ? Optional.of(List.<NetworkLogin>of())
                        : current.filter(RunningEngine::isAttached).map(running -> running.engine.logins()));
                if (logins.isEmpty()) {
                    changed = true;
                }
                logins.map(portal::setNetworkLogins)
                        .ifPresent(refusals -> refusals.forEach((id, why) -> loop.execute(() -> endRefused(id, why))));
            } catch (RuntimeException e) {
                changed = current.isEmpty(); // With settings, the next round is due within a second anyway.
                throw e;
            }
        }
    }

    private void endRefused(String id, String why) {
        sessions.find(id)
                .ifPresent(session ->
                        current.orElseThrow().engine.end(session, Actor.SYSTEM, why, System.currentTimeMillis()));
    }
}
