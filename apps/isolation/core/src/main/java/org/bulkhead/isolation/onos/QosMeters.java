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
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.api.policy.QosClass;
import org.bulkhead.southbound.api.DropMeters;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.Band;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterId;
import org.onosproject.net.meter.MeterService;

/** Keeps a meter on each switch for each QoS class that has a limit. Its calls wait for ONOS's storage. */
@SuppressWarnings("deprecation") // ONOS 2.5.0 names a meter in a rule only by its MeterId.
@Slf4j
final class QosMeters implements AutoCloseable {
    /** TCP gets far less than the limit from a meter that allows no burst. */
    private static final int BURSTS_PER_SECOND = 5;

    private static final int MIN_BURST_KBITS = 128;
    private static final int ROUNDS_BETWEEN_ATTEMPTS = 10;

    private final DropMeters service;
    private final Table<String, DeviceId, Meter> meters = HashBasedTable.create();
    private final Map<DeviceId, Long> nextAttempt = new HashMap<>();
    private final List<Meter> retired = new ArrayList<>();
    private long round;
    private boolean mayHaveOrphans = true;

    QosMeters(MeterService service, ApplicationId app) {
        this.service = new DropMeters(service, app, Meter.Unit.KB_PER_SEC);
    }

    /**
     * Gives the meters that rules may use. Call it about once a second: a switch refuses a rule whose meter has yet to
     * arrive, and deletes the rules of one that goes, so each change takes a round.
     */
    synchronized Table<String, DeviceId, MeterId> update(List<QosClass> classes, Set<DeviceId> switches) {
        round++;
        retired.forEach(service::withdraw);
        mayHaveOrphans |= !retired.isEmpty();
        retired.clear();
        mayHaveOrphans = mayHaveOrphans && service.withdrawOrphans(any -> true);
        Map<String, Integer> limits = classes.stream()
                .filter(qos -> qos.limitKbps > 0)
                .collect(Collectors.toMap(qos -> qos.name, qos -> qos.limitKbps));
        meters.cellSet()
                .removeIf(cell -> band(cell.getValue()).rate() != limits.getOrDefault(cell.getRowKey(), 0)
                        && retired.add(cell.getValue()));
        Table<String, DeviceId, MeterId> settled = ImmutableTable.copyOf(Tables.transformValues(meters, Meter::id));
        limits.forEach((name, kbps) -> switches.forEach(device -> provide(name, device, kbps)));
        return settled;
    }

    @Override
    public synchronized void close() {
        service.all().forEach(service::withdraw);
    }

    private void provide(String name, DeviceId device, int kbps) {
        if (meters.contains(name, device) || round < nextAttempt.getOrDefault(device, 0L)) {
            return;
        }
        try {
            long burst = Math.max(MIN_BURST_KBITS, kbps / BURSTS_PER_SECOND);
            meters.put(name, device, service.submit(device, kbps, burst));
        } catch (RuntimeException e) {
            if (nextAttempt.put(device, round + ROUNDS_BETWEEN_ATTEMPTS) == null) {
                log.warn("Class {} is not limited on {}, which gives no meter: {}", name, device, e.toString());
            }
        }
    }

    private static Band band(Meter meter) {
        return meter.bands().iterator().next();
    }
}
