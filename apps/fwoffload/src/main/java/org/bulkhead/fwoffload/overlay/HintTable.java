package org.bulkhead.fwoffload.overlay;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.FlowHint;
import org.bulkhead.fwoffload.api.HintStatus;
import org.bulkhead.fwoffload.api.OverlayMap;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.onlab.packet.IpAddress;

/** The applications' hints, within their tenants' quotas. */
@RequiredArgsConstructor
final class HintTable {
    private final CachedRecords<HintStatus> records;

    HintStatus add(FlowHint hint, String application, OverlayIndex index, long now) {
        OverlayMap.Tenant tenant = index.map.tenants.stream()
                .filter(each -> application.equals(each.application))
                .findFirst()
                .orElseThrow(() -> ApiException.forbidden("no tenant names " + application + " as its application"));
        WorkloadPair pair = new WorkloadPair(
                tenant.name,
                List.of(
                        nameOf(hint.source, "source", tenant, index),
                        nameOf(hint.destination, "destination", tenant, index)));
        if (Set.copyOf(pair.workloads).size() == 1) {
            throw ApiException.invalid("destination", "is the source's workload");
        }
        expire(index, now);
        if (find(pair).isEmpty()
                && records.all().filter(each -> each.tenant.equals(tenant.name)).count() >= tenant.hintQuota) {
            throw ApiException.tooMany("the tenant " + tenant.name + " has used its hintQuota of " + tenant.hintQuota);
        }
        HintStatus added = new HintStatus(
                tenant.name, pair.workloads, hint.priority, hint.lifespanSeconds, now + 1_000L * hint.lifespanSeconds);
        records.put(pair.toString(), added);
        return added;
    }

    void expire(OverlayIndex index, long now) {
        for (HintStatus hint : all()) {
            if (hint.expires <= now || !index.tenants.containsKey(hint.tenant)) {
                records.remove(pairOf(hint).toString());
            }
        }
    }

    List<HintStatus> all() {
        return records.all().sorted(Comparator.comparing(hint -> hint.expires)).collect(Collectors.toList());
    }

    Stream<WorkloadPair> prioritised() {
        return records.all().filter(hint -> hint.priority > 0).map(HintTable::pairOf);
    }

    int priorityOf(WorkloadPair pair) {
        return find(pair).map(hint -> hint.priority).orElse(0);
    }

    boolean isShortLived(WorkloadPair pair) {
        return find(pair)
                .filter(hint -> hint.lifespanSeconds < FlowHint.SHORT_SECONDS)
                .isPresent();
    }

    private Optional<HintStatus> find(WorkloadPair pair) {
        return records.find(pair.toString());
    }

    private static WorkloadPair pairOf(HintStatus hint) {
        return new WorkloadPair(hint.tenant, hint.workloads);
    }

    private static String nameOf(IpAddress address, String field, OverlayMap.Tenant tenant, OverlayIndex index) {
        return index.find(tenant.name, address)
                .orElseThrow(() -> ApiException.invalid(field, tenant.name + " has no workload at " + address))
                .name;
    }
}
