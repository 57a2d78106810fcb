package org.bulkhead.isolation.portal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.access.PortalPolicyParticipant;
import org.bulkhead.isolation.portal.admin.DefaultPortalService;
import org.bulkhead.isolation.portal.admin.PortalAssembly;
import org.bulkhead.isolation.portal.server.LeaderPortalHandler;
import org.bulkhead.isolation.portal.server.PortalServer;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;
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

    private final PortalManager manager;
    private final LeaderTerm term;
    private final Lifecycle running;
    private final List<RecordStore> stores = new ArrayList<>();
    private ScheduledExecutorService writer;
    private volatile PortalProperties properties;
    private PortalAssembly portal;
    private PortalServer server;
    private DefaultPortalService admin;
    private String reviewedPolicy = "";
    private long reviewed;
    private long directoryChecked;

    void start(BundleContext bundle) {
        writer = running.thread("bulkhead-portal-store");
        running.own(() -> stores.forEach(RecordStore::flush));
        AuditLog audit = manager.audit.confirmedBy(() -> RecordStore.stored(stores), term::isCurrent);
        portal = new PortalAssembly(manager.isolation, this::store, audit, CLOCK);
        running.own(portal.settings);
        server = manager.node.server().orElseGet(() -> running.own(new PortalServer(portal, CLOCK)));
        admin = new DefaultPortalService(portal, server, () -> properties.toJson(), CLOCK);
        running.own(() -> manager.keepConfigured(null));
        manager.keepConfigured(this);
        if (manager.cluster.isSingle()) {
            repeat("server", TASK_LIMIT, this::serve);
        } else {
            repeat("certificate", TASK_LIMIT, admin::presentCertificate);
            running.own(new LeaderPortalHandler(manager.cluster.rpc(), portal, server, CLOCK));
        }
        running.own(manager.isolation.participate(new PortalPolicyParticipant(portal.access, portal.users, CLOCK)));
        repeat("review", TASK_LIMIT, this::review);
        repeat("directory", DIRECTORY_LIMIT, this::checkDirectory);
        running.own(bundle.registerService(DefaultPortalService.class, admin, null)::unregister);
    }

    void configure(PortalProperties next) {
        portal.sessions.limit(next.sessionSeconds, next.idleSeconds);
        properties = next;
    }

    private RecordStore store(String name) {
        RecordStore store = new RecordStore(term.store("bulkhead-portal-" + name), STORAGE_VERSION, writer);
        stores.add(store);
        return store;
    }

    private void serve() {
        server.closeSlowClients(properties.requestSeconds);
        admin.presentCertificate();
        server.serve(properties.listenAddress, properties.httpsPort, properties.httpPort);
    }

    private void review() {
        String policy = manager.isolation.policy().etag;
        long now = CLOCK.getAsLong();
        if (!policy.equals(reviewedPolicy) || now - reviewed >= REVIEW_MILLIS) {
            portal.access.review(now);
            reviewedPolicy = policy;
            reviewed = now;
        }
    }

    private void checkDirectory() {
        if (CLOCK.getAsLong() - directoryChecked >= properties.directoryCheckSeconds * 1000L) {
            directoryChecked = CLOCK.getAsLong();
            portal.users.recheck(portal.access.activeUsers(), directoryChecked);
            portal.access.review(CLOCK.getAsLong());
        }
    }

    /** A thread each, so that a directory that hangs delays nothing else. */
    private void repeat(String job, Duration limit, Runnable task) {
        running.thread("bulkhead-portal-" + job, limit).scheduleWithFixedDelay(task, 0, 500, TimeUnit.MILLISECONDS);
    }
}
