package org.bulkhead.fwoffload.pool;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.UserInput;
import org.onlab.packet.IpPrefix;
import org.onosproject.net.ConnectPoint;

/** Where the firewalls are plugged in, and who may send sFlow. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class FirewallWiring {
    public static final FirewallWiring NONE = new FirewallWiring(List.of(), 0, List.of());
    private static final int MAX_FIREWALLS = 256;
    private static final int MAX_PREFIXES = 256;
    private static final int USUAL_SFLOW_PORT = 6343;

    public final List<Firewall> firewalls;
    /** 0 if nothing is to listen. */
    public final int sflowPort;

    public final List<IpPrefix> sflowFrom;

    public static FirewallWiring read(UserInput in) {
        in.withFields("firewalls", "sflow");
        Set<Object> taken = new HashSet<>();
        List<Firewall> firewalls = in.field("firewalls").list(MAX_FIREWALLS, item -> firewall(item, taken));
        UserInput sflow = in.field("sflow");
        if (!sflow.isPresent()) {
            return new FirewallWiring(firewalls, 0, List.of());
        }
        sflow.withFields("port", "from");
        return new FirewallWiring(
                firewalls,
                sflow.field("port").optional(port -> port.integer(1, 0xffff)).orElse(USUAL_SFLOW_PORT),
                sflow.field("from").nonEmptyList(MAX_PREFIXES, Addresses::prefix));
    }

    private static Firewall firewall(UserInput in, Set<Object> taken) {
        in.withFields("name", "inside", "outside");
        String name = claim(in.field("name"), AgentTokens.name(in.field("name")), taken);
        ConnectPoint inside = claim(in.field("inside"), Addresses.switchPort(in.field("inside")), taken);
        ConnectPoint outside = claim(in.field("outside"), Addresses.switchPort(in.field("outside")), taken);
        if (!inside.deviceId().equals(outside.deviceId())) {
            throw in.field("outside").invalid("must be on the same switch as inside");
        }
        return new Firewall(name, inside, outside);
    }

    private static <T> T claim(UserInput field, T value, Set<Object> taken) {
        if (!taken.add(value)) {
            throw field.invalid(value + " is used twice");
        }
        return value;
    }
}
