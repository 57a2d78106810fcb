package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Several servers behind one address. */
public final class BackendPool implements Validated {
    public static final int MAX_BACKENDS = 32;
    /** Followed by the IPv4 address. */
    private static final long MAC_PREFIX = 0x0a4aL << 32;

    /** One of those servers. */
    public static final class Backend implements Validated {
        @JsonProperty(required = true)
        public String name;

        @JsonProperty(required = true)
        public IpAddress address;

        @JsonProperty(required = true)
        public MacAddress mac;

        @JsonProperty(required = true)
        @JsonPropertyDescription("On the balancer's switch")
        public ConnectPoint port;

        @Bounds(min = 1, max = 100)
        public int weight = 1;

        @JsonPropertyDescription("It keeps its connections, and gets no new ones")
        public boolean drained;

        @JsonPropertyDescription("The application that reports its health. Without one, only its port counts.")
        public String application;

        @Override
        public void validate(UserInput sent) {
            AgentTokens.name(sent.field("name"));
            SwitchPortFields.requireIp4(sent.field("address"), address);
            SwitchPortFields.requireUnicast(sent.field("mac"), mac);
        }
    }

    @JsonProperty(required = true)
    @JsonPropertyDescription("The service's, and the only one that the campus sees")
    public IpAddress address;

    @JsonProperty(required = true)
    @JsonPropertyDescription("The port of the balancer's switch that leads to the campus")
    public ConnectPoint uplink;

    @JsonProperty(required = true)
    @Bounds(min = 1, max = MAX_BACKENDS)
    public List<Backend> backends;

    @Bounds(min = 1, max = 100)
    @JsonPropertyDescription("A backend whose util+ is above this is overloaded")
    public int steerAbovePercent = 50;

    public MacAddress mac() {
        return MacAddress.valueOf(
                MAC_PREFIX | Integer.toUnsignedLong(address.getIp4Address().toInt()));
    }

    @Override
    public void validate(UserInput sent) {
        SwitchPortFields.requireIp4(sent.field("address"), address);
        SwitchPortFields.requireDedicated(sent.field("uplink"), uplink);
        Set<Object> taken = new HashSet<>(Set.of(address));
        for (int index = 0; index < backends.size(); index++) {
            Backend backend = backends.get(index);
            String place = "backends[" + index + "].";
            SwitchPortFields.claim(taken, backend.name, sent, place + "name");
            SwitchPortFields.claim(taken, backend.address, sent, place + "address");
            if (!backend.port.deviceId().equals(uplink.deviceId()) || backend.port.equals(uplink)) {
                throw sent.field(place + "port").invalid("must be another port of the uplink's switch");
            }
        }
    }
}
