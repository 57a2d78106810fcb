package org.bulkhead.isolation.portal.admin;

import com.google.common.net.HostAndPort;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.access.AccessRequestService;
import org.bulkhead.isolation.portal.access.AccessRequestStore;
import org.bulkhead.isolation.portal.access.Authenticator;
import org.bulkhead.isolation.portal.access.SessionStore;
import org.bulkhead.isolation.portal.access.UserGrants;
import org.bulkhead.isolation.portal.user.LocalDirectory;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.RecordStore;

/** The portal's parts, put together. It starts no server and reads no clock of its own. */
public final class PortalAssembly {
    public final IsolationService isolation;
    public final LocalDirectory accounts;
    public final UserLookup users;
    public final PortalSettings settings;
    public final SessionStore sessions;
    public final AccessRequestStore requests;
    public final UserGrants grants;
    public final Authenticator authenticator;
    public final AccessRequestService access;
    public final DefaultAccountService accountAdmin;

    public PortalAssembly(
            IsolationService isolation, Function<String, RecordStore> stores, AuditLog audit, LongSupplier clock) {
        this.isolation = isolation;
        accounts = new LocalDirectory(stores.apply("accounts"));
        users = new UserLookup(accounts);
        settings = new PortalSettings(stores.apply("settings"), users, audit);
        sessions = new SessionStore(stores.apply("sessions"));
        requests = new AccessRequestStore(stores.apply("requests"), audit, settings::announce);
        grants = new UserGrants(isolation);
        authenticator = new Authenticator(isolation, users, sessions, audit);
        access = new AccessRequestService(isolation, users, sessions, requests, grants, audit);
        accountAdmin = new DefaultAccountService(accounts, access, audit, clock);
    }

    /** Where the policy says that devices find the portal. */
    public Optional<URI> url() {
        return isolation.policy().portal.filter(url -> url.getScheme().equalsIgnoreCase("https"));
    }

    Optional<String> host() {
        return url().map(url -> HostAndPort.fromString(url.getHost()).getHost());
    }
}
