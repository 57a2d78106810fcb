package org.bulkhead.isolation.portal.access;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.UserGrant;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.IpAddress;

/** The grants that belong to users, indexed so that a look-up need not scan all of isolation's. */
public final class UserGrants {
    private final IsolationService isolation;
    /** The bindings on which each user may have grants. */
    private volatile SetMultimap<String, String> devices;

    public UserGrants(IsolationService isolation) {
        this.isolation = isolation;
        reload();
    }

    public List<Grant> of(String user) {
        return List.of(devices.get(user).toArray(new String[0])).stream()
                .flatMap(binding -> isolation.grantsOf(binding).stream())
                .filter(grant -> grant.user.equals(Optional.of(user)))
                .collect(Collectors.toList());
    }

    Optional<Grant> find(String user, String binding, String service) {
        return of(user).stream()
                .filter(grant -> grant.binding.equals(binding) && grant.service.equals(service))
                .findAny();
    }

    /** Reads them all from isolation. */
    List<Grant> reload() {
        List<Grant> all = isolation.grants().stream()
                .filter(grant -> grant.user.isPresent())
                .collect(Collectors.toList());
        SetMultimap<String, String> found = HashMultimap.create();
        all.forEach(grant -> found.put(grant.user.get(), grant.binding));
        devices = Multimaps.synchronizedSetMultimap(found);
        return all;
    }

    Set<String> users() {
        return Set.of(devices.keySet().toArray(new String[0]));
    }

    Grant grant(String user, String binding, IpAddress address, String service, int seconds, Actor actor) {
        devices.put(user, binding);
        Grant grant = isolation.grant(address, service, seconds, Optional.of(user), actor);
        if (!grant.binding.equals(binding)) {
            // Isolation grants by address, and this one changed hands a moment ago.
            end(grant, Actor.SYSTEM);
            throw ApiException.conflict("The device has left the network.");
        }
        return grant;
    }

    List<Grant> grantAll(List<UserGrant> wanted) {
        wanted.forEach(each -> devices.put(each.user, each.binding));
        return wanted.isEmpty() ? List.of() : isolation.grantAll(wanted);
    }

    void end(Grant grant, Actor actor) {
        unlessGone(() -> isolation.revoke(grant.id, actor));
    }

    void shorten(Grant grant, int seconds) {
        unlessGone(() -> isolation.extend(grant.id, seconds, Actor.SYSTEM));
    }

    /** A grant can expire at any moment. */
    private static void unlessGone(Runnable change) {
        try {
            change.run();
        } catch (ApiException problem) {
            if (problem.code() != 404) {
                throw problem;
            }
        }
    }
}
