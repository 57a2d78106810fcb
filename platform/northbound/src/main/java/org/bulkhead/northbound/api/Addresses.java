package org.bulkhead.northbound.api;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Reads the names of things in a network, in each spelling that has only one meaning. */
public final class Addresses {
    private static final Pattern MAC = Pattern.compile(
            "\\p{XDigit}{2}([:-]\\p{XDigit}{2}){5}|\\p{XDigit}{4}(\\.\\p{XDigit}{4}){2}|\\p{XDigit}{12}");
    private static final Pattern SWITCH_PORT = Pattern.compile("(.+)/([0-9]{1,10})");
    private static final Pattern SWITCH_ID = Pattern.compile("(?i)of:[0-9a-f]{16}");
    private static final Pattern LEADING_ZERO = Pattern.compile("(^|\\.)0[0-9]+(\\.|$)");
    private static final long MAX_PORT = 0xffff_ff00L;

    private Addresses() {}

    public static IpAddress address(UserInput input) {
        return address(input, input.text());
    }

    /** A prefix, or an address as the prefix that holds only itself. */
    public static IpPrefix prefix(UserInput input) {
        String[] parts = input.text().split("/", 2);
        IpAddress address = address(input, parts[0]);
        IpPrefix whole = address.toIpPrefix();
        if (parts.length == 1) {
            return whole;
        }
        if (!parts[1].matches("[0-9]{1,3}") || Integer.parseInt(parts[1]) > whole.prefixLength()) {
            throw input.isNot("a prefix: its length must be from 0 to " + whole.prefixLength());
        }
        IpPrefix prefix = IpPrefix.valueOf(address, Integer.parseInt(parts[1]));
        if (!prefix.address().equals(address)) {
            throw input.invalid(input.text() + " is ambiguous: write " + address + " or " + prefix);
        }
        return prefix;
    }

    /** A prefix as {@link #prefix} reads it, with a single address written plainly. */
    public static String format(IpPrefix prefix) {
        return isSingle(prefix) ? prefix.address().toString() : prefix.toString();
    }

    public static boolean isSingle(IpPrefix prefix) {
        return prefix.equals(prefix.address().toIpPrefix());
    }

    public static boolean isMac(UserInput input) {
        return MAC.matcher(input.text()).matches();
    }

    public static MacAddress mac(UserInput input) {
        if (!isMac(input)) {
            throw input.isNot("a MAC address such as 02:00:00:00:00:11");
        }
        long bits = Long.parseLong(input.text().replaceAll("[:.-]", ""), 16);
        if ((bits >> 40 & 1) != 0) {
            throw input.isNot("the MAC address of one device: it is a group address");
        }
        return MacAddress.valueOf(bits);
    }

    public static String format(MacAddress mac) {
        return mac.toString().toLowerCase(Locale.ROOT);
    }

    /** An absent VLAN means untagged. */
    public static VlanId vlan(UserInput input) {
        return input.optional(id -> VlanId.vlanId((short) id.integer(1, 4094))).orElse(VlanId.NONE);
    }

    public static ConnectPoint switchPort(UserInput input) {
        Matcher parts = SWITCH_PORT.matcher(input.text());
        long port = parts.matches() ? Long.parseLong(parts.group(2)) : 0;
        if (port < 1 || port > MAX_PORT) {
            throw input.isNot("a switch and port such as s4/2 or of:0000000000000004/2");
        }
        return new ConnectPoint(switchId(input, parts.group(1)), PortNumber.portNumber(port));
    }

    public static DeviceId switchId(UserInput input) {
        return switchId(input, input.text());
    }

    private static DeviceId switchId(UserInput input, String text) {
        if (SWITCH_ID.matcher(text).matches()) {
            return DeviceId.deviceId(text.toLowerCase(Locale.ROOT));
        }
        List<DeviceId> found = input.switchNames.switchesNamed(text);
        if (found.size() != 1) {
            throw input.invalid((found.isEmpty() ? "no switch is" : found.size() + " switches are") + " named "
                    + SafeText.quoted(text) + "; use the switch's id, as in the port of:0000000000000004/2");
        }
        return found.get(0);
    }

    private static IpAddress address(UserInput input, String text) {
        if (!text.contains(":") && LEADING_ZERO.matcher(text).find()) {
            throw input.isNot("clear: some programs read a leading zero as octal");
        }
        try {
            return IpAddress.valueOf(text);
        } catch (IllegalArgumentException e) {
            throw input.isNot("an IPv4 or IPv6 address");
        }
    }
}
