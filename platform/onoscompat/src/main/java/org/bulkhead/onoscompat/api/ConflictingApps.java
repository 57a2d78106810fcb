package org.bulkhead.onoscompat.api;

import com.google.common.collect.ImmutableSortedMap;
import java.util.Map;

/** The apps that come with ONOS and work against default deny. */
public final class ConflictingApps {
    public static final String FWD = "org.onosproject.fwd";

    /** The harm that each does, by its name. */
    public static final Map<String, String> HARM = ImmutableSortedMap.of(
            FWD,
            "isolation keeps packets from it and removes its rules, but it will open the network if isolation stops",
            "org.onosproject.proxyarp",
            "isolation keeps packets from it, but it will flood ARP if isolation stops",
            "org.onosproject.mobility",
            "it deletes a device's rules whenever someone forges that device's MAC address");

    private ConflictingApps() {}
}
