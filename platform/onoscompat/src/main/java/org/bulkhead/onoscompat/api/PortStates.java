package org.bulkhead.onoscompat.api;

import java.util.HashMap;
import java.util.Map;
import org.onosproject.net.PortNumber;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFPortConfig;
import org.projectfloodlight.openflow.protocol.OFPortDesc;
import org.projectfloodlight.openflow.protocol.OFPortState;

/** What a switch itself says of its ports, which it tells every node and not only its master. */
public final class PortStates {
    private PortStates() {}

    /** Whether each port is up. */
    public static Map<PortNumber, Boolean> of(OpenFlowSwitch sw) {
        Map<PortNumber, Boolean> ports = new HashMap<>();
        sw.getPorts().forEach(port -> ports.put(number(port), isUp(port)));
        return ports;
    }

    public static PortNumber number(OFPortDesc port) {
        return PortNumber.portNumber(port.getPortNo().getPortNumber());
    }

    public static boolean isUp(OFPortDesc port) {
        return !port.getState().contains(OFPortState.LINK_DOWN)
                && !port.getConfig().contains(OFPortConfig.PORT_DOWN);
    }
}
