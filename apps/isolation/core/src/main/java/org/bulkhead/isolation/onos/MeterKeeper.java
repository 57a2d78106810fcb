package org.bulkhead.isolation.onos;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Table;
import com.google.common.collect.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.southbound.api.DropMeters;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterId;
import org.onosproject.net.meter.MeterState;

/**
 * Keeps a meter on each switch for each of some named limits. The meters outlast it, and its successor takes them over,
 * because a switch deletes the flows of a meter that goes. Its calls wait for ONOS's storage.
 */
@SuppressWarnings("deprecation") // ONOS 2.5.0 names a meter in a rule only by its MeterId.
@Slf4j
@RequiredArgsConstructor
final class MeterKeeper {
    /** TCP gets far less than the limit from a meter that allows no burst. */
    private static final int BURSTS_PER_SECOND = 5;

    private static final int MIN_BURST = 128;
    private static final int ROUNDS_BETWEEN_ATTEMPTS = 10;

    private final DropMeters service;
    /** A cluster's meter store can hang after storage has returned, so there it is read only once there is a limit. */
    private final boolean readAtOnce;

    private final Table<String, DeviceId, Meter> meters = HashBasedTable.create();
    private final Map<DeviceId, Long> nextAttempt = new HashMap<>();
    private final List<Meter> retired = new ArrayList<>();
    private long round;
    private boolean adopted;
    private boolean mayHaveOrphans;

    /**
     * Gives the meters that rules may use. Call it about once a second: a switch refuses a rule whose meter has yet to
     * arrive, and deletes the rules of one that goes, so each change takes a round.
     */
    Table<String, DeviceId, MeterId> update(Map<String, Integer> limits, Set<DeviceId> switches) {
        round++;
        if (!adopted && (readAtOnce || !limits.isEmpty())) {
            service.all().forEach(meter -> adopt(meter, limits));
            adopted = true;
            mayHaveOrphans = true;
        }
        retired.forEach(service::withdraw);
        mayHaveOrphans |= !retired.isEmpty();
        retired.clear();
        mayHaveOrphans = mayHaveOrphans && service.withdrawOrphans(any -> true);
        meters.cellSet()
                .removeIf(cell -> rate(cell.getValue()) != limits.getOrDefault(cell.getRowKey(), 0)
                        && retired.add(cell.getValue()));
        Table<String, DeviceId, MeterId> settled = ImmutableTable.copyOf(Tables.transformValues(meters, Meter::id));
        limits.forEach((name, rate) -> switches.forEach(device -> provide(name, device, rate)));
        return settled;
    }

    private void adopt(Meter meter, Map<String, Integer> limits) {
        limits.keySet().stream()
                .filter(name -> limits.get(name) == rate(meter) && !meters.contains(name, meter.deviceId()))
                .filter(any -> meter.state() != MeterState.PENDING_REMOVE)
                .findFirst()
                .ifPresent(name -> {
                    service.adopt(meter);
                    meters.put(name, meter.deviceId(), meter);
                });
    }

    private void provide(String name, DeviceId device, int rate) {
        if (meters.contains(name, device) || round < nextAttempt.getOrDefault(device, 0L)) {
            return;
        }
        try {
            meters.put(name, device, service.submit(device, rate, Math.max(MIN_BURST, rate / BURSTS_PER_SECOND)));
        } catch (RuntimeException e) {
            if (nextAttempt.put(device, round + ROUNDS_BETWEEN_ATTEMPTS) == null) {
                log.warn("{} gives no meter, so it does not limit {}: {}", device, name, e.toString());
            }
        }
    }

    private static long rate(Meter meter) {
        return meter.bands().iterator().next().rate();
    }
}
