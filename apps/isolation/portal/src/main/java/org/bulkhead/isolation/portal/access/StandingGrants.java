package org.bulkhead.isolation.portal.access;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.UserGrant;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.portal.user.DeviceUsers;
import org.bulkhead.isolation.portal.user.Login;
import org.bulkhead.isolation.portal.user.LoginStore;
import org.bulkhead.northbound.api.Actor;

/** Keeps the standing services on for logins whose users need never open the portal. */
@RequiredArgsConstructor
public final class StandingGrants {
    private final IsolationService isolation;
    private final DeviceUsers users;
    private final LoginStore logins;
    private final UserGrants grants;
    private final AccessReview review;
    private final AccessRequestService access;

    /** By login, what has been switched on once. It stays off if somebody switches it off. */
    private final SetMultimap<String, String> given = HashMultimap.create();

    /** Gives what is new, and renews what is half spent. Returns the logins that must wait, as for their device's address. */
    Set<String> supply(Map<Login, Actor> due, long now) {
        synchronized (access) {
            given.keySet().removeIf(id -> logins.find(id).isEmpty());
            Map<List<String>, Long> expiries = new HashMap<>();
            grants.reload().forEach(grant -> expiries.put(keyOf(grant), grant.expires));
            Map<List<String>, String> loginOf = new HashMap<>();
            List<UserGrant> wanted = new ArrayList<>();
            due.forEach((login, actor) -> {
                List<NetworkService> services = servicesOf(login, now);
                given.get(login.id).retainAll(Lists.transform(services, service -> service.name));
                for (NetworkService service : services) {
                    List<String> key = List.of(login.user, login.binding, service.name);
                    int seconds = review.limit(login.user, login.binding, service, now);
                    boolean isNew = given.put(login.id, service.name);
                    if (expiries.containsKey(key) ? expiries.get(key) - now < seconds * 1000L / 2 : isNew) {
                        wanted.add(new UserGrant(login.user, login.binding, service.name, seconds, actor));
                        loginOf.put(key, login.id);
                    }
                }
            });
            try {
                grants.grantAll(wanted).forEach(grant -> loginOf.remove(keyOf(grant)));
            } finally {
                loginOf.forEach((key, id) -> given.remove(id, key.get(2)));
            }
            return Set.copyOf(loginOf.values());
        }
    }

    /** Not those that ask for proof, which only a person can give. */
    private List<NetworkService> servicesOf(Login login, long now) {
        return logins.find(login.id).flatMap(any -> users.on(login.user, login.binding, now)).stream()
                .flatMap(user -> isolation.policy().services.stream()
                        .filter(service -> UserPermissions.isStanding(user, service)))
                .filter(service -> !service.secondFactor && service.recentSignInSeconds.isEmpty())
                .collect(Collectors.toList());
    }

    private static List<String> keyOf(Grant grant) {
        return List.of(grant.user.orElseThrow(), grant.binding, grant.service);
    }
}
