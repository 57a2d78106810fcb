package org.bulkhead.isolation.portal;

import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.access.AccessRequestService;
import org.bulkhead.isolation.portal.access.AccessRequestStore;
import org.bulkhead.isolation.portal.access.AccessReview;
import org.bulkhead.isolation.portal.access.Authenticator;
import org.bulkhead.isolation.portal.access.FavouriteStore;
import org.bulkhead.isolation.portal.access.SessionStore;
import org.bulkhead.isolation.portal.access.UserGrants;
import org.bulkhead.isolation.portal.admin.DefaultAccountService;
import org.bulkhead.isolation.portal.admin.PortalSettings;
import org.bulkhead.isolation.portal.api.PortalEvent;
import org.bulkhead.isolation.portal.server.UserApi;
import org.bulkhead.isolation.portal.server.UserOverview;
import org.bulkhead.isolation.portal.user.LocalDirectory;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.RecordStore;

/** Constructs the portal's parts on its stored state. It starts no server or thread, so the tests use it too. */
final class PortalAssembly {
    final UserLookup users;
    final PortalSettings settings;
    final SessionStore sessions;
    final AccessRequestStore requests;
    final Authenticator authenticator;
    final AccessRequestService access;
    final DefaultAccountService accounts;
    final FavouriteStore favourites;
    final UserApi userApi;

    PortalAssembly(
            IsolationService isolation,
            Function<String, RecordStore> stores,
            AuditLog audit,
            BiConsumer<PortalEvent.Type, Object> events,
            LongSupplier clock) {
        LocalDirectory local = new LocalDirectory(stores.apply("accounts"));
        users = new UserLookup(local);
        settings = new PortalSettings(stores.apply("settings"), users, audit);
        sessions = new SessionStore(stores.apply("sessions"), events);
        requests = new AccessRequestStore(stores.apply("requests"), audit, request -> {
            settings.announce(request);
            events.accept(
                    request.isPending() ? PortalEvent.Type.REQUEST_OPENED : PortalEvent.Type.REQUEST_CLOSED, request);
        });
        UserGrants grants = new UserGrants(isolation);
        authenticator = new Authenticator(isolation, users, sessions, audit);
        AccessReview review = new AccessReview(isolation, users, sessions, requests);
        access = new AccessRequestService(isolation, users, sessions, requests, grants, review, audit);
        favourites = new FavouriteStore(stores.apply("favourites"));
        accounts = new DefaultAccountService(local, access, audit, favourites, clock);
        UserOverview overview = new UserOverview(isolation, users, sessions, requests, grants, favourites);
        userApi = new UserApi(isolation, authenticator, access, accounts, favourites, overview, clock);
    }
}
