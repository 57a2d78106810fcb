package org.bulkhead.isolation.portal.access;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.isolation.portal.api.NetworkLogin;
import org.bulkhead.isolation.portal.user.DeviceUsers;
import org.bulkhead.isolation.portal.user.Login;
import org.bulkhead.isolation.portal.user.LoginStore;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** Keeps the portal's logins in line with the devices that RADIUS vouches for. */
@RequiredArgsConstructor
public final class NetworkLogins {
    private static final long SUPPLY_MILLIS = 10_000;

    /** How Windows names a computer that signs in by itself. */
    private static final String COMPUTER = "host/";

    private final IsolationService isolation;
    private final UserLookup users;
    private final DeviceUsers deviceUsers;
    private final LoginStore logins;
    private final StandingGrants standing;
    private final AccessRequestService access;
    private final AuditLog audit;

    /** One of these that the store no longer has was ended here. */
    private final Set<String> admitted = new HashSet<>();

    private final Set<String> unsupplied = new HashSet<>();
    private String suppliedPolicy = "";
    private long supplied;
    private long directoryFailed;

    /** Returns, by id, why some are refused or have ended. */
    public synchronized Map<String, String> set(List<NetworkLogin> all, long now) {
        Map<String, NetworkLogin> present = Maps.uniqueIndex(all, each -> each.id + "/" + each.device.id);
        for (Login gone : logins.matching(login -> login.method.isByRadius() && !present.containsKey(login.id))) {
            access.signOut(gone.user, gone.binding::equals, Actor.SYSTEM, now);
        }
        admitted.retainAll(present.keySet());
        unsupplied.retainAll(present.keySet());
        Map<String, String> refusals = new HashMap<>();
        present.forEach((id, wanted) -> {
            try {
                logins.find(id).ifPresentOrElse(known -> update(known, wanted, now), () -> admit(id, wanted, now));
            } catch (ApiException problem) {
                if (problem.code() != 503) {
                    refusals.put(wanted.id, problem.getMessage());
                }
            }
        });
        supply(present, now);
        return refusals;
    }

    private void update(Login known, NetworkLogin wanted, long now) {
        admitted.add(known.id);
        if (!known.groups.equals(wanted.groups)) {
            logins.replace(known, known.toBuilder().groups(wanted.groups).build());
            access.review(now);
            onGroupsKnown(known, now);
        }
    }

    private void admit(String id, NetworkLogin wanted, long now) {
        if (admitted.contains(id)) {
            throw ApiException.forbidden("its user was signed out, or may no longer sign in");
        }
        boolean isDevice = wanted.method == LoginMethod.MAC || wanted.user.startsWith(COMPUTER);
        String name = isDevice
                ? PortalUser.DEVICE + SafeText.printable(wanted.user).toLowerCase(Locale.ROOT)
                : PortalUser.canonical(wanted.user)
                        .orElseThrow(
                                () -> ApiException.forbidden(SafeText.quoted(wanted.user) + " cannot be a user name"));
        Optional<PortalUser> listed = isDevice ? Optional.empty() : resolve(name, wanted, now);
        if (listed.isEmpty() && users.isLocal(name)) {
            throw ApiException.forbidden("the account " + name + " is disabled");
        }
        Login login = Login.builder()
                .id(id)
                .method(wanted.method)
                .user(listed.map(user -> user.name).orElse(name))
                .binding(wanted.device.id)
                .groups(wanted.groups)
                .listed(listed.isPresent())
                .since(now)
                .build();
        logins.put(login);
        admitted.add(id);
        audit.record(AuditEvent.change("sign-in", actorOf(login, wanted), login.user + " signed in")
                .with("binding", login.binding)
                .with("method", login.method));
        onGroupsKnown(login, now);
    }

    /** A directory that is down holds up only those whose groups it has, and is left alone for a while. */
    private Optional<PortalUser> resolve(String name, NetworkLogin wanted, long now) {
        if (users.isLocal(name) || now - directoryFailed >= SUPPLY_MILLIS) {
            try {
                return users.resolve(name);
            } catch (ApiException unavailable) {
                directoryFailed = now;
            }
        }
        if (wanted.groups.isEmpty()) {
            throw ApiException.unavailable("the directory does not answer");
        }
        return Optional.empty();
    }

    private void onGroupsKnown(Login login, long now) {
        deviceUsers
                .on(login.user, login.binding, now)
                .ifPresent(user -> isolation.setOwner(login.binding, new DeviceOwner(user.name, user.groups)));
        unsupplied.add(login.id);
    }

    private void supply(Map<String, NetworkLogin> present, long now) {
        String policy = isolation.policy().etag;
        if (!policy.equals(suppliedPolicy) || now - supplied >= SUPPLY_MILLIS) {
            suppliedPolicy = policy;
            supplied = now;
            unsupplied.addAll(present.keySet());
        }
        Map<Login, Actor> due = new HashMap<>();
        unsupplied.stream()
                .filter(id -> !present.get(id).device.addresses().isEmpty())
                .flatMap(id -> logins.find(id).stream())
                .forEach(login -> due.put(login, actorOf(login, present.get(login.id))));
        if (!due.isEmpty()) {
            Set<String> waiting = standing.supply(due, now);
            due.keySet().stream()
                    .map(login -> login.id)
                    .filter(id -> !waiting.contains(id))
                    .forEach(unsupplied::remove);
        }
    }

    private static Actor actorOf(Login login, NetworkLogin wanted) {
        return new Actor(login.user, wanted.device.station.port.toString());
    }
}
