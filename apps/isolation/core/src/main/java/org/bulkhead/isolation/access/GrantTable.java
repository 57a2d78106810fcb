package org.bulkhead.isolation.access;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.policy.CompactService;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.net.api.HashedValue;

/** The grants in force, indexed so that no look-up has to read those of other devices. */
public final class GrantTable {
    private static final Comparator<Grant> BY_EXPIRY =
            Comparator.comparingLong((Grant grant) -> grant.expires).thenComparing(grant -> grant.id);

    private final Repository<Grant> records;
    private final Map<String, Grant> byId = new LinkedHashMap<>();
    private final SetMultimap<String, Grant> byBinding = LinkedHashMultimap.create();
    private final GrantIndex longest = new GrantIndex();
    private final SetMultimap<List<String>, Grant> overlapped = HashMultimap.create();
    private final NavigableSet<Grant> byExpiry = new TreeSet<>(BY_EXPIRY);

    public GrantTable(Repository<Grant> records) {
        this.records = records;
        records.load().stream()
                .sorted(Comparator.comparingLong(grant -> grant.created))
                .forEach(this::index);
    }

    /** A table that is not stored, for dry runs. */
    public static GrantTable unstored(Collection<Grant> grants) {
        return new GrantTable(new Repository<>() {
            @Override
            public Collection<Grant> load() {
                return grants;
            }

            @Override
            public void save(Grant grant) {}

            @Override
            public void delete(Grant grant) {}
        });
    }

    public List<Grant> all() {
        return List.copyOf(byId.values());
    }

    public int size() {
        return byId.size();
    }

    public Optional<Grant> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    public List<Grant> of(String binding) {
        return List.copyOf(byBinding.get(binding));
    }

    /** By the device's unexpired grant that lasts longest, of those for any of these services. */
    Optional<Decision> decision(HashedValue<String> binding, List<CompactService> candidates, long now) {
        Decision best = null;
        for (CompactService candidate : candidates) {
            int slot = longest.find(binding, candidate.service, candidate.serviceHash);
            if (slot != GrantIndex.NONE && longest.expiry(slot) > (best == null ? now : best.until)) {
                best = Decision.byGrant(longest.id(slot), candidate.service, longest.expiry(slot));
            }
        }
        return Optional.ofNullable(best);
    }

    public List<Grant> expired(long now) {
        return byExpiry.stream().takeWhile(grant -> grant.expires <= now).collect(Collectors.toList());
    }

    /** Adds a grant, or replaces the one with its id. */
    public void put(Grant grant) {
        find(grant.id).ifPresent(this::unindex);
        index(grant);
        records.save(grant);
    }

    public void remove(Grant grant) {
        unindex(grant);
        byId.remove(grant.id);
        records.delete(grant);
    }

    private void index(Grant grant) {
        byId.put(grant.id, grant);
        byBinding.put(grant.binding, grant);
        int slot = longest.find(grant.binding, grant.service);
        Grant other = slot == GrantIndex.NONE ? null : byId.get(longest.id(slot));
        boolean outlasts = other == null || BY_EXPIRY.compare(grant, other) > 0;
        longest.put(outlasts ? grant : other);
        if (other != null) {
            overlapped.put(List.of(grant.binding, grant.service), outlasts ? other : grant);
        }
        byExpiry.add(grant);
    }

    private void unindex(Grant grant) {
        byBinding.remove(grant.binding, grant);
        Set<Grant> others = overlapped.get(List.of(grant.binding, grant.service));
        if (!others.remove(grant)) {
            longest.remove(grant.binding, grant.service);
            others.stream().max(BY_EXPIRY).ifPresent(next -> {
                others.remove(next);
                longest.put(next);
            });
        }
        byExpiry.remove(grant);
    }
}
