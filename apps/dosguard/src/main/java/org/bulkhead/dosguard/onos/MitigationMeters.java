package org.bulkhead.dosguard.onos;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.dosguard.mitigation.Mitigation;
import org.bulkhead.southbound.api.DropMeters;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterId;
import org.onosproject.net.meter.MeterService;

/** One meter for each mitigation that is metering. ONOS's meter calls wait for storage, so they have a thread. */
@SuppressWarnings("deprecation") // ONOS 2.5.0 names a meter in a rule only by its MeterId.
@Slf4j
public final class MitigationMeters implements AutoCloseable {
    /** ONOS confirms a meter only at its next poll. A rule that comes too early is refused and sent again. */
    private static final long SETTLE_MILLIS = 100;

    private final DropMeters service;
    private final ScheduledExecutorService worker;
    private final Predicate<DeviceId> ours;
    private final Set<Mitigation> requested = ConcurrentHashMap.newKeySet();
    private final Map<Mitigation, Meter> submitted = new HashMap<>();
    private final Map<Mitigation, MeterId> ready = new ConcurrentHashMap<>();

    public MitigationMeters(
            MeterService service, ApplicationId app, ScheduledExecutorService worker, Predicate<DeviceId> ours) {
        this.ours = ours;
        this.service = new DropMeters(service, app, Meter.Unit.PKTS_PER_SEC);
        this.worker = worker;
        sweep();
    }

    /** Asks for a mitigation's meter, and gives it once the switch should have it. */
    Optional<MeterId> of(Mitigation mitigation) {
        if (requested.add(mitigation)) {
            // A fast flood is being dropped by then, and needs no meter.
            worker.schedule(() -> submit(mitigation), SETTLE_MILLIS / 4, TimeUnit.MILLISECONDS);
        }
        return Optional.ofNullable(ready.get(mitigation));
    }

    void keepOnly(Set<Mitigation> metering) {
        for (Mitigation over : Sets.difference(requested, metering).immutableCopy()) {
            requested.remove(over);
            // After its rules, which a switch would delete with it.
            worker.schedule(() -> release(over), 1, TimeUnit.SECONDS);
        }
    }

    /** Withdraws the meters that an earlier run, an earlier master or a lost withdrawal left. Call it regularly. */
    public void sweep() {
        worker.execute(() -> service.withdrawOrphans(ours));
    }

    @Override
    public void close() {
        requested.clear();
        worker.execute(() -> List.copyOf(submitted.keySet()).forEach(over -> service.withdraw(submitted.remove(over))));
        sweep();
    }

    private void submit(Mitigation mitigation) {
        if (!requested.contains(mitigation) || submitted.containsKey(mitigation)) {
            return;
        }
        try {
            Meter meter = service.submit(mitigation.port().deviceId(), mitigation.meterRate(), mitigation.meterBurst());
            submitted.put(mitigation, meter);
            worker.schedule(() -> ready.put(mitigation, meter.id()), SETTLE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (RuntimeException e) {
            log.debug("No meter on {}; the flood is left to the drop: {}", mitigation.port(), e.toString());
        }
    }

    private void release(Mitigation mitigation) {
        if (!requested.contains(mitigation) && submitted.containsKey(mitigation)) {
            Meter meter = submitted.remove(mitigation);
            service.withdraw(meter);
            worker.schedule(() -> ready.remove(mitigation), SETTLE_MILLIS, TimeUnit.MILLISECONDS);
        }
    }
}
