package org.bulkhead.fwoffload.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ObjectArrays;
import java.util.Locale;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;

/** A connection's five fields, as they stand in requests and in rows. */
public final class Tuples {
    private static final String[] FIELDS = {"protocol", "source", "sourcePort", "destination", "destinationPort"};

    private Tuples() {}

    /** The five names, and these. */
    public static String[] and(String... more) {
        return ObjectArrays.concat(FIELDS, more, String.class);
    }

    public static FiveTuple read(Input in) {
        String protocol = in.field("protocol").text().toUpperCase(Locale.ROOT);
        if (!protocol.equals("TCP") && !protocol.equals("UDP")) {
            throw in.field("protocol").isNot("tcp or udp");
        }
        IpAddress source = Addresses.address(in.field("source"));
        IpAddress destination = Addresses.address(in.field("destination"));
        if (source.version() != destination.version()) {
            throw in.field("destination").isNot("of the same IP version as the source");
        }
        return new FiveTuple(
                Protocol.valueOf(protocol),
                source,
                in.field("sourcePort").integer(0, 0xffff),
                destination,
                in.field("destinationPort").integer(0, 0xffff));
    }

    public static ObjectNode toJson(FiveTuple connection) {
        return Json.object()
                .put("protocol", connection.protocol.toString())
                .put("source", connection.source.toString())
                .put("sourcePort", connection.sourcePort)
                .put("destination", connection.destination.toString())
                .put("destinationPort", connection.destinationPort);
    }
}
