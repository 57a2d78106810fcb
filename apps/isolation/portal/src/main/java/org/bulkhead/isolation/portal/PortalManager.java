package org.bulkhead.isolation.portal;

import com.google.common.util.concurrent.RateLimiter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.audit.AuditLog;
import org.bulkhead.common.cluster.Cluster;
import org.bulkhead.common.store.JsonStore;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.admin.Portal;
import org.bulkhead.isolation.portal.admin.PortalAdmin;
import org.bulkhead.isolation.portal.web.Headquarters;
import org.bulkhead.isolation.portal.web.PortalServer;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the portal inside ONOS: gives it storage, a clock and threads. It runs where isolation's engine does. */
@Component(immediate = true)
public final class PortalManager {
    private static final int STORAGE_VERSION = 1;
    private static final long REVIEW_MILLIS = 10_000;
    private static final LongSupplier CLOCK = System::currentTimeMillis;
    private static final Logger log = LoggerFactory.getLogger(PortalManager.class);

    @Reference
    private IsolationService isolation;

    @Reference
    private AuditLog audit;

    @Reference
    private Cluster cluster;

    @Reference
    private PortalNode node;

    private final List<JsonStore> stores = new ArrayList<>();
    private final Teardown running = new Teardown();
    private ScheduledExecutorService writer;
    private volatile Tunables tunables;
    private Portal portal;
    private PortalServer server;
    private PortalAdmin admin;
    private String reviewedPolicy = "";
    private long reviewed;
    private long directoryChecked;

    @Activate
    void activate(BundleContext bundle) {
        running.start(log, "The portal cannot start", () -> start(bundle));
    }

    @Modified
    void configure() {
        Tunables next = node.tunables();
        portal.sessions.limit(next.sessionSeconds, next.idleSeconds);
        tunables = next;
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    private void start(BundleContext bundle) {
        writer = running.thread("bulkhead-portal-store");
        running.own(() -> stores.forEach(JsonStore::flush));
        portal = new Portal(isolation, this::store, audit, CLOCK);
        running.own(portal.settings);
        server = node.server().orElseGet(() -> running.own(new PortalServer(portal, CLOCK)));
        admin = new PortalAdmin(portal, server, () -> tunables.toJson(), CLOCK);
        configure();
        if (cluster.isSingle()) {
            repeat("server", this::serve);
        } else {
            repeat("certificate", admin::presentCertificate);
            running.own(new Headquarters(cluster.peers(), portal, server, CLOCK));
        }
        repeat("review", this::review);
        repeat("directory", this::checkDirectory);
        running.own(bundle.registerService(PortalAdmin.class, admin, null)::unregister);
    }

    private JsonStore store(String name) {
        JsonStore store = new JsonStore(cluster.term().shelf("bulkhead-portal-" + name), STORAGE_VERSION, writer);
        stores.add(store);
        return store;
    }

    private void serve() {
        server.closeSlowClients(tunables.requestSeconds);
        admin.presentCertificate();
        server.serve(tunables.listenAddress, tunables.httpsPort, tunables.httpPort);
    }

    private void review() {
        String policy = isolation.policy().etag;
        long now = CLOCK.getAsLong();
        if (!policy.equals(reviewedPolicy) || now - reviewed >= REVIEW_MILLIS) {
            portal.desk.review(now);
            reviewedPolicy = policy;
            reviewed = now;
        }
    }

    private void checkDirectory() {
        if (CLOCK.getAsLong() - directoryChecked >= tunables.directoryCheckSeconds * 1000L) {
            directoryChecked = CLOCK.getAsLong();
            portal.users.recheck(portal.desk.activeUsers(), directoryChecked);
            portal.desk.review(CLOCK.getAsLong());
        }
    }

    /** A thread each, so that a directory that hangs delays nothing else. */
    private void repeat(String job, Runnable chore) {
        RateLimiter complaints = RateLimiter.create(1.0 / 60);
        Runnable guarded = () -> {
            try {
                chore.run();
            } catch (RuntimeException | LinkageError e) {
                if (complaints.tryAcquire()) {
                    log.error("The portal's upkeep failed, and will be tried again", e);
                }
            }
        };
        running.thread("bulkhead-portal-" + job).scheduleWithFixedDelay(guarded, 0, 500, TimeUnit.MILLISECONDS);
    }
}
