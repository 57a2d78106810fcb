package org.bulkhead.isolation.access;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Table;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.bulkhead.isolation.context.Records;
import org.bulkhead.isolation.model.Grant;

/** The grants in force, indexed so that no look-up has to read those of other devices. */
public final class Grants {
    private static final Comparator<Grant> BY_EXPIRY =
            Comparator.comparingLong((Grant grant) -> grant.expires).thenComparing(grant -> grant.id);

    private final Records<Grant> records;
    private final Map<String, Grant> byId = new LinkedHashMap<>();
    private final SetMultimap<String, Grant> byBinding = LinkedHashMultimap.create();
    /** By binding and then by service, the grant that ends last. */
    private final Table<String, String, Grant> longest = HashBasedTable.create();

    private final SetMultimap<List<String>, Grant> overlapped = HashMultimap.create();
    private final NavigableSet<Grant> byExpiry = new TreeSet<>(BY_EXPIRY);

    public Grants(Records<Grant> records) {
        this.records = records;
        records.load().stream()
                .sorted(Comparator.comparingLong(grant -> grant.created))
                .forEach(this::index);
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

    /** Of a device's unexpired grants for a service, the one that lasts longest. */
    public Optional<Grant> longest(String binding, String service, long now) {
        return Optional.ofNullable(longest.get(binding, service)).filter(grant -> grant.expires > now);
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
        Grant rival = longest.get(grant.binding, grant.service);
        boolean outlasts = rival == null || BY_EXPIRY.compare(grant, rival) > 0;
        longest.put(grant.binding, grant.service, outlasts ? grant : rival);
        if (rival != null) {
            overlapped.put(List.of(grant.binding, grant.service), outlasts ? rival : grant);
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
                longest.put(next.binding, next.service, next);
            });
        }
        byExpiry.remove(grant);
    }
}
