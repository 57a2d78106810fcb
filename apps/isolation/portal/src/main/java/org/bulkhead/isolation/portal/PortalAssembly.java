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
import org.bulkhead.isolation.portal.access.GuestPass;
import org.bulkhead.isolation.portal.access.Guests;
import org.bulkhead.isolation.portal.access.NetworkLogins;
import org.bulkhead.isolation.portal.access.SecondFactors;
import org.bulkhead.isolation.portal.access.SessionStore;
import org.bulkhead.isolation.portal.access.SingleSignOn;
import org.bulkhead.isolation.portal.access.StandingGrants;
import org.bulkhead.isolation.portal.access.UserGrants;
import org.bulkhead.isolation.portal.admin.DefaultAccountService;
import org.bulkhead.isolation.portal.admin.PortalSettings;
import org.bulkhead.isolation.portal.api.PortalEvent;
import org.bulkhead.isolation.portal.server.SignInRoutes;
import org.bulkhead.isolation.portal.server.UserApi;
import org.bulkhead.isolation.portal.server.UserOverview;
import org.bulkhead.isolation.portal.user.DeviceUsers;
import org.bulkhead.isolation.portal.user.LocalDirectory;
import org.bulkhead.isolation.portal.user.LoginStore;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.CachedRecords;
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
    final SecondFactors secondFactors;
    final SingleSignOn sso;
    final NetworkLogins networkLogins;
    final Guests guests;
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
        LoginStore logins = new LoginStore(stores.apply("logins"));
        DeviceUsers deviceUsers = new DeviceUsers(users, logins);
        secondFactors = new SecondFactors(stores.apply("second-factors"), audit);
        authenticator = new Authenticator(isolation, users, deviceUsers, logins, secondFactors, sessions, audit);
        AccessReview review = new AccessReview(isolation, users, deviceUsers, sessions, requests);
        access = new AccessRequestService(isolation, deviceUsers, logins, sessions, requests, grants, review, audit);
        StandingGrants standing = new StandingGrants(isolation, deviceUsers, logins, grants, review, access);
        sso = new SingleSignOn(
                settings::provider, isolation, users, logins, sessions, requests, authenticator, access, audit);
        networkLogins = new NetworkLogins(isolation, users, deviceUsers, logins, standing, access, audit);
        guests = new Guests(
                new CachedRecords<>(stores.apply("guests"), GuestPass.class),
                isolation,
                logins,
                standing,
                authenticator,
                access,
                audit,
                clock);
        favourites = new FavouriteStore(stores.apply("favourites"));
        accounts = new DefaultAccountService(local, access, audit, favourites, secondFactors, clock);
        UserOverview overview = new UserOverview(
                isolation, users, logins, sessions, requests, grants, favourites, secondFactors, guests);
        userApi = new UserApi(
                isolation,
                authenticator,
                new SignInRoutes(authenticator, sso, guests, secondFactors, clock),
                access,
                accounts,
                favourites,
                guests,
                overview,
                clock);
    }
}
