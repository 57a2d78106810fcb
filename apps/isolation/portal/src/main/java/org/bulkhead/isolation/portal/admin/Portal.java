package org.bulkhead.isolation.portal.admin;

import com.google.common.net.HostAndPort;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.access.Desk;
import org.bulkhead.isolation.portal.access.Gate;
import org.bulkhead.isolation.portal.access.Requests;
import org.bulkhead.isolation.portal.access.Sessions;
import org.bulkhead.isolation.portal.access.UserGrants;
import org.bulkhead.isolation.portal.user.Accounts;
import org.bulkhead.isolation.portal.user.Users;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.RecordStore;

/** The portal's parts, put together. It starts no server and reads no clock of its own. */
public final class Portal {
    public final IsolationService isolation;
    public final Accounts accounts;
    public final Users users;
    public final Settings settings;
    public final Sessions sessions;
    public final Requests requests;
    public final UserGrants grants;
    public final Gate gate;
    public final Desk desk;
    public final AccountAdmin accountAdmin;

    public Portal(
            IsolationService isolation, Function<String, RecordStore> stores, AuditLog audit, LongSupplier clock) {
        this.isolation = isolation;
        accounts = new Accounts(stores.apply("accounts"));
        users = new Users(accounts);
        settings = new Settings(stores.apply("settings"), users, audit);
        sessions = new Sessions(stores.apply("sessions"));
        requests = new Requests(stores.apply("requests"), audit, settings::announce);
        grants = new UserGrants(isolation);
        gate = new Gate(isolation, users, sessions, audit);
        desk = new Desk(isolation, users, sessions, requests, grants, audit);
        accountAdmin = new AccountAdmin(accounts, desk, audit, clock);
    }

    /** Where the policy says that devices find the portal. */
    public Optional<URI> url() {
        return isolation.policy().portal.filter(url -> url.getScheme().equalsIgnoreCase("https"));
    }

    Optional<String> host() {
        return url().map(url -> HostAndPort.fromString(url.getHost()).getHost());
    }
}
