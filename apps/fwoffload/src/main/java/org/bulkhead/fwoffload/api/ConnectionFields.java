package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onlab.packet.IpAddress;

/** A TCP or UDP connection as requests and replies spell it. */
public class ConnectionFields implements Validated {
    public static final List<String> NAMES =
            List.of("protocol", "source", "sourcePort", "destination", "destinationPort");

    @JsonPropertyDescription("tcp or udp")
    public String protocol;

    public IpAddress source;

    @Bounds(max = 0xffff)
    public int sourcePort;

    public IpAddress destination;

    @Bounds(max = 0xffff)
    public int destinationPort;

    public ConnectionFields() {}

    public ConnectionFields(FiveTuple connection) {
        protocol = connection.protocol.toString();
        source = connection.source;
        sourcePort = connection.sourcePort;
        destination = connection.destination;
        destinationPort = connection.destinationPort;
    }

    public final FiveTuple toTuple() {
        return new FiveTuple(Protocol.named(protocol), source, sourcePort, destination, destinationPort);
    }

    @Override
    public void validate(UserInput sent) {
        NAMES.forEach(name -> sent.field(name).required());
        if (!protocol.equalsIgnoreCase("tcp") && !protocol.equalsIgnoreCase("udp")) {
            throw sent.field("protocol").isNot("tcp or udp");
        }
        if (source.version() != destination.version()) {
            throw sent.field("destination").isNot("of the same IP version as the source");
        }
    }
}
