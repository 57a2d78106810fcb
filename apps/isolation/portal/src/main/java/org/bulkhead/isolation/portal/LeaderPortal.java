package org.bulkhead.isolation.portal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.access.PortalPolicyParticipant;
import org.bulkhead.isolation.portal.admin.DefaultPortalService;
import org.bulkhead.isolation.portal.api.PortalEvent;
import org.bulkhead.isolation.portal.api.PortalListener;
import org.bulkhead.isolation.portal.api.PortalProperties;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.isolation.portal.server.LeaderPortalHandler;
import org.bulkhead.isolation.portal.server.PortalServer;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.LatestValue;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
import org.onosproject.event.EventDeliveryService;
import org.osgi.framework.BundleContext;

/** The portal, with storage, a clock and threads, for one term of its node as the leader. */
@RequiredArgsConstructor
final class LeaderPortal {
    private static final int STORAGE_VERSION = 1;
    private static final long REVIEW_MILLIS = 10_000;
    private static final LongSupplier CLOCK = System::currentTimeMillis;
    private static final Duration TASK_LIMIT = Duration.ofMinutes(5);
    /** One check asks about every active user in turn, and a slow directory is no fault of the portal's. */
    private static final Duration DIRECTORY_LIMIT = Duration.ofHours(6);

    private final IsolationService isolation;
    private final ClusterRuntime cluster;
    private final PortalFrontend frontend;
    private final LatestValue<PortalProperties> properties;
    private final LeaderTerm term;
    private final Lifecycle running;
    private final List<RecordStore> stores = new ArrayList<>();
    private ScheduledExecutorService writer;
    private PortalAssembly portal;
    private PortalServer server;
    private DefaultPortalService service;
    private String reviewedPolicy = "";
    private long reviewed;

    void start(BundleContext bundle, AuditLog log, EventDeliveryService dispatcher) {
        writer = running.thread("bulkhead-portal-store");
        running.own(() -> stores.forEach(RecordStore::flush));
        AuditLog audit = log.confirmedBy(() -> RecordStore.stored(stores), term::isCurrent);
        EventPublisher<PortalEvent, PortalListener> events =
                running.own(new EventPublisher<>(dispatcher, PortalEvent.class));
        portal = new PortalAssembly(
                isolation,
                this::store,
                audit,
                (type, subject) -> events.publish(() -> new PortalEvent(type, subject)),
                CLOCK);
        running.own(portal.settings);
        server = frontend.server().orElseGet(() -> running.own(new PortalServer(portal.userApi, CLOCK)));
        service = new DefaultPortalService(
                isolation,
                portal.accounts,
                portal.users,
                portal.sessions,
                portal.requests,
                portal.authenticator,
                portal.access,
                portal.secondFactors,
                portal.sso,
                portal.networkLogins,
                portal.guests,
                portal.settings,
                server,
                properties::get,
                events,
                CLOCK);
        running.own(properties.follow(next -> {
            portal.sessions.limit(next.sessionSeconds, next.idleSeconds);
            portal.guests.configure(next.guestGroup, next.sponsorGroup, next.guestSeconds);
        }));
        if (cluster.isSingle()) {
            repeat("server", TASK_LIMIT, this::serve);
        } else {
            repeat("certificate", TASK_LIMIT, service::presentCertificate);
            running.own(LeaderPortalHandler.start(cluster.rpc(), portal.userApi, server));
        }
        running.own(isolation.participate(new PortalPolicyParticipant(portal.access, portal.users, CLOCK)));
        repeat("review", TASK_LIMIT, this::review);
        repeatCheck("directory", service::recheckUsers);
        repeatCheck("provider", () -> portal.sso.recheck(CLOCK.getAsLong()));
        running.own(bundle.registerService(PortalService.class, service, null)::unregister);
    }

    private RecordStore store(String name) {
        RecordStore store = new RecordStore(term.store("bulkhead-portal-" + name), STORAGE_VERSION, writer);
        stores.add(store);
        return store;
    }

    private void serve() {
        PortalProperties now = properties.get();
        server.closeSlowClients(now.requestSeconds);
        service.presentCertificate();
        server.serve(now.listenAddress, now.httpsPort, now.httpPort);
    }

    private void review() {
        String policy = isolation.policy().etag;
        long now = CLOCK.getAsLong();
        if (!policy.equals(reviewedPolicy) || now - reviewed >= REVIEW_MILLIS) {
            portal.access.review(now);
            portal.guests.prune(now);
            reviewedPolicy = policy;
            reviewed = now;
        }
    }

    private void repeatCheck(String job, Runnable check) {
        AtomicLong last = new AtomicLong();
        repeat(job, DIRECTORY_LIMIT, () -> {
            if (CLOCK.getAsLong() - last.get() >= properties.get().directoryCheckSeconds * 1000L) {
                last.set(CLOCK.getAsLong());
                check.run();
            }
        });
    }

    /** A thread each, so that a directory that hangs delays nothing else. */
    private void repeat(String job, Duration limit, Runnable task) {
        running.thread("bulkhead-portal-" + job, limit).scheduleWithFixedDelay(task, 0, 500, TimeUnit.MILLISECONDS);
    }
}
