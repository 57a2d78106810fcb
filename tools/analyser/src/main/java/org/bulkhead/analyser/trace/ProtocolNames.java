package org.bulkhead.analyser.trace;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** IP protocol numbers, by the names that flow logs use. */
final class ProtocolNames {

    private static final Pattern NUMBER = Pattern.compile("(\\d{1,3})([.,]0+)?");
    private static final Set<String> NOT_IP = Set.of("arp", "rarp", "man", "llc", "lldp", "stp", "ipx/spx", "isis");
    private static final Map<String, Integer> NUMBERS = new HashMap<>();
    /** Reserved, for what a log does not name more closely. */
    private static final int UNKNOWN = 255;

    static {
        // Argus names some UDP traffic by what it carries.
        String names = "icmp=1 igmp=2 ipip=4 tcp=6 udp=17 rtp=17 rtcp=17 udt=17 ipv6=41 rsvp=46 gre=47 esp=50 ah=51"
                + " icmp6=58 icmpv6=58 ipv6-icmp=58 eigrp=88 ospf=89 pim=103 vrrp=112 l2tp=115 sctp=132 unknown_transport=255";
        Splitter.on(' ')
                .withKeyValueSeparator('=')
                .split(names)
                .forEach((name, number) -> NUMBERS.put(name, Integer.valueOf(number)));
    }

    private ProtocolNames() {}

    /** Empty for a row that is not about IP. */
    static OptionalInt number(FlowLogRow row, TraceReader trace) {
        String name = row.text(FlowColumn.PROTOCOL).toLowerCase(Locale.ROOT);
        if (NUMBERS.containsKey(name)) {
            // Zeek calls both kinds icmp.
            boolean overIpv6 =
                    name.equals("icmp") && row.text(FlowColumn.SOURCE).contains(":");
            return OptionalInt.of(NUMBERS.get(overIpv6 ? "icmp6" : name));
        }
        Matcher digits = NUMBER.matcher(name);
        if (digits.matches() && Integer.parseInt(digits.group(1)) <= UNKNOWN) {
            return OptionalInt.of(Integer.parseInt(digits.group(1)));
        }
        if (name.isEmpty() && row.has(FlowColumn.SOURCE)) {
            throw row.invalid(FlowColumn.PROTOCOL, "a name such as tcp, or a number");
        }
        if (NOT_IP.contains(name)) {
            return OptionalInt.empty();
        }
        boolean isIp = InetAddresses.isInetAddress(row.text(FlowColumn.SOURCE));
        trace.warn(row.invalid(
                        FlowColumn.PROTOCOL, isIp ? "known; read as IP without ports" : "that of a flow; row skipped")
                .getMessage());
        return isIp ? OptionalInt.of(UNKNOWN) : OptionalInt.empty();
    }
}
