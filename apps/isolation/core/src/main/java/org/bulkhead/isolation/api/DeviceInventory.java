package org.bulkhead.isolation.api;

import java.util.List;
import org.bulkhead.northbound.api.Actor;
import org.onlab.packet.MacAddress;

/** The devices with no user that have been imported, or whose DHCP requests fit one of the policy's device types. */
public interface DeviceInventory {
    /** Without those that are in the policy. */
    List<DeviceCandidate> candidates();

    /** Each replaces an earlier one with its MAC address. */
    void add(List<DeviceCandidate> imported, Actor actor);

    /** Forgets one that was imported. */
    void dismiss(MacAddress mac, Actor actor);
}
