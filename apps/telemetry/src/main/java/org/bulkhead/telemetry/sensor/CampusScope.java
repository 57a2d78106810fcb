package org.bulkhead.telemetry.sensor;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.bulkhead.southbound.api.DedicatedSwitches;
import org.bulkhead.telemetry.merge.SensorPoint;
import org.onosproject.net.ConnectPoint;

/**
 * Which of a sensor's interfaces carry the campus's addresses. A tenant may use the same ones, so its flows would be merged with
 * another tenant's, or be laid to a campus user.
 */
public final class CampusScope {
    /** By sensor, the session in which it has reported a port of a dedicated switch. */
    private final Map<String, String> dedicated;
    /** They are stored, since a sensor's backlog can reach a restarted ONOS before the switch does. */
    private final BiConsumer<String, String> store;

    public CampusScope(Map<String, String> stored, BiConsumer<String, String> store) {
        dedicated = new HashMap<>(stored);
        this.store = store;
    }

    /** Takes the ports in a report. On a hypervisor, an interface that is no port may be one that ONOS has yet to hear of. */
    Predicate<SensorPoint> of(String sensor, String session, Collection<ConnectPoint> ports) {
        if (ports.stream().anyMatch(CampusScope::isDedicated) && !session.equals(dedicated.put(sensor, session))) {
            store.accept(sensor, session);
        }
        boolean onlyPorts = session.equals(dedicated.get(sensor));
        return point -> point.port == null ? !onlyPorts : !isDedicated(point.port);
    }

    private static boolean isDedicated(ConnectPoint port) {
        return DedicatedSwitches.contains(port.deviceId());
    }
}
