package org.bulkhead.fwoffload.api;

import java.util.Set;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.southbound.api.DedicatedSwitches;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Checks that the documents of the overlay and the balancer share. */
final class SwitchPortFields {
    private SwitchPortFields() {}

    static void requireDedicated(UserInput field, ConnectPoint port) {
        if (!DedicatedSwitches.contains(port.deviceId())) {
            throw field.invalid(port.deviceId() + " is a switch of the campus; the id of a dedicated one begins with "
                    + DedicatedSwitches.PREFIX);
        }
    }

    static void requireIp4(UserInput field, IpAddress address) {
        if (!address.isIp4() || address.isZero() || address.isMulticast()) {
            throw field.isNot("a host's IPv4 address");
        }
    }

    static void requireUnicast(UserInput field, MacAddress mac) {
        if (mac.isMulticast() || mac.isBroadcast()) {
            throw field.isNot("a host's MAC address");
        }
    }

    /** The field is given by its whole path. */
    static void claim(Set<Object> taken, Object value, UserInput within, String field) {
        if (!taken.add(value)) {
            throw within.field(field).invalid(value + " is used twice");
        }
    }
}
