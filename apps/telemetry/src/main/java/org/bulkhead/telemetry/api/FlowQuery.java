package org.bulkhead.telemetry.api;

import com.google.common.collect.Maps;
import io.swagger.annotations.ApiModelProperty;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;

/** Which flows of the history are meant. Whatever is null does not matter. */
public final class FlowQuery {
    public static final List<String> NAMES = List.of(
            "address", "source", "destination", "destinationPort", "user", "device", "service", "since", "until");

    @ApiModelProperty("An address or a prefix, at either end")
    public IpPrefix address;

    public IpPrefix source;
    public IpPrefix destination;
    public Integer destinationPort;
    public String user;
    public MacAddress device;
    public String service;

    @Timestamp
    @ApiModelProperty("Only flows that lasted until this time or longer")
    public long since;

    @Timestamp
    @ApiModelProperty("Only flows that had begun by this time")
    public long until = Long.MAX_VALUE;

    /** Takes its parameters out of the map. */
    public static FlowQuery takeFrom(Map<String, String> parameters) {
        UserInput given = UserInput.of(Map.copyOf(Maps.filterKeys(parameters, NAMES::contains)));
        parameters.keySet().removeAll(NAMES);
        FlowQuery query = new FlowQuery();
        query.address = given.field("address").optional(Addresses::prefix).orElse(null);
        query.source = given.field("source").optional(Addresses::prefix).orElse(null);
        query.destination =
                given.field("destination").optional(Addresses::prefix).orElse(null);
        query.destinationPort = given.field("destinationPort")
                .optional(port -> port.integer(0, 0xffff))
                .orElse(null);
        query.user = given.field("user").optional(UserInput::text).orElse(null);
        query.device = given.field("device").optional(Addresses::mac).orElse(null);
        query.service = given.field("service").optional(UserInput::text).orElse(null);
        query.since = given.field("since").optional(UserInput::time).orElse(0L);
        query.until = given.field("until").optional(UserInput::time).orElse(Long.MAX_VALUE);
        if (query.until < query.since) {
            throw given.field("until").invalid("it is before since");
        }
        return query;
    }

    /** For a summary, which has no other parameters. */
    public static FlowQuery of(Map<String, String> parameters) {
        UserInput.of(parameters).withFields(NAMES.toArray(String[]::new));
        return takeFrom(new HashMap<>(parameters));
    }
}
