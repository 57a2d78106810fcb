package org.bulkhead.isolation.portal.access;

import java.util.ArrayList;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.RecordStore;

/** The services that each user wants at the top of the page. */
public final class FavouriteStore {
    @RequiredArgsConstructor
    static final class Favourites {
        final List<String> services;
    }

    private final CachedRecords<Favourites> records;

    public FavouriteStore(RecordStore store) {
        records = new CachedRecords<>(store, Favourites.class);
    }

    public List<String> of(String user) {
        return records.find(user).map(stored -> stored.services).orElse(List.of());
    }

    /** Also forgets those that the policy no longer has. */
    public synchronized void mark(PortalUser user, String service, boolean favourite, Policy policy) {
        UserPermissions.usable(user, service, policy);
        List<String> names = new ArrayList<>(of(user.name));
        names.removeIf(name -> name.equals(service) || policy.service(name).isEmpty());
        if (favourite) {
            names.add(service);
        }
        records.put(user.name, new Favourites(names));
    }

    public void forget(String user) {
        records.remove(user);
    }
}
