package org.bulkhead.telemetry.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.CaseFormat;
import com.google.common.primitives.Ints;
import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lombok.EqualsAndHashCode;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onlab.packet.IpPrefix;

/** What sensors are to count, and how. It changes no forwarding rule. */
@EqualsAndHashCode
public final class MonitoringTask implements Validated {
    public enum Method {
        /** Exact counts for each flow. */
        FCAP,
        /** An invertible Bloom lookup table. */
        SMON,
        /** Only heavy flows, each from when it has drawn enough coupons. */
        COUPONS;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum KeyField {
        SOURCE,
        DESTINATION,
        PROTOCOL,
        SOURCE_PORT,
        DESTINATION_PORT;

        @Override
        public String toString() {
            return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
        }
    }

    @JsonProperty(required = true)
    public String name;

    public PacketSelection filter = new PacketSelection();

    @Bounds(max = 5)
    @ApiModelProperty("What tells flows apart. Only a task with all five feeds the history.")
    public List<KeyField> fields = List.of(KeyField.values());

    @Bounds(min = 1, max = 300)
    public int intervalSeconds = 2;

    public Method method = Method.FCAP;

    @Bounds(min = 10, max = 1_000_000_000)
    @ApiModelProperty("For coupons: how many packets of an interval make a flow heavy, on average")
    public int heavyPackets = 1_000;

    @ApiModelProperty("Count in the sensor's process, through a ring buffer")
    public boolean offPath;

    @Bounds(min = 16, max = 1_000_000)
    @ApiModelProperty("How many flows an interval can hold. Each direction on each interface is one.")
    public int size = 65_536;

    @ApiModelProperty("Also pass DNS answers and IRC lines on, for botdetect")
    public boolean payloads;

    @Bounds(max = 1_000)
    @ApiModelProperty("By default, all")
    public List<String> sensors = List.of();

    /** An address or a port may be at either end. */
    @EqualsAndHashCode
    public static final class PacketSelection implements Validated {
        public IpPrefix network;

        @ApiModelProperty("tcp, udp, icmp, icmp6 or a number")
        public String protocol;

        @Bounds(min = 1, max = 0xffff)
        public Integer port;

        @Override
        public void validate(UserInput sent) {
            if (protocol != null) {
                protocol = protocol.toLowerCase(Locale.ROOT);
                if (!protocol.matches("tcp|udp|icmp6?")) {
                    protocol = String.valueOf(Optional.ofNullable(Ints.tryParse(protocol))
                            .filter(number -> number >= 1 && number <= 0xff)
                            .orElseThrow(() ->
                                    sent.field("protocol").isNot("tcp, udp, icmp, icmp6 or a number from 1 to 255")));
                }
            }
        }
    }

    @Override
    public void validate(UserInput sent) {
        AgentTokens.name(sent.field("name"));
        if (fields.isEmpty()) {
            throw sent.field("fields").invalid("at least one is required");
        }
        sent.field("sensors").list(Integer.MAX_VALUE, AgentTokens::name);
    }

    public boolean feedsHistory() {
        return method != Method.COUPONS && fields.containsAll(List.of(KeyField.values()));
    }

    public boolean runsOn(String sensor) {
        return sensors.isEmpty() || sensors.contains(sensor);
    }
}
