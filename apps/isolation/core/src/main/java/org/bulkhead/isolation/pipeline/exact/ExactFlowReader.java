package org.bulkhead.isolation.pipeline.exact;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.MaskedValue;
import org.onlab.packet.IpAddress;

/** Reads back what {@link ExactPipeline} wrote. */
final class ExactFlowReader {
    private static final int ECHO_REQUEST_4 = 8;
    private static final int ECHO_REQUEST_6 = 128;

    private ExactFlowReader() {}

    /** The packets that a flow carries, unless it shows that they come from the service. Most flows do not show. */
    static Optional<FiveTuple> connectionOf(Map<HeaderField, MaskedValue> match) {
        if (!Stream.of(HeaderField.IN_PORT, HeaderField.SOURCE, HeaderField.DESTINATION, HeaderField.PROTOCOL)
                .allMatch(field -> match.containsKey(field) && match.get(field).isExact())) {
            return Optional.empty();
        }
        IpAddress source = IpAddress.valueOf(HeaderField.SOURCE.format(match.get(HeaderField.SOURCE)));
        IpAddress destination = IpAddress.valueOf(HeaderField.DESTINATION.format(match.get(HeaderField.DESTINATION)));
        if (number(match, HeaderField.ICMP_TYPE) == (source.isIp4() ? ECHO_REQUEST_4 : ECHO_REQUEST_6)) {
            return Optional.of(new FiveTuple(Protocol.ICMP, source, 0, destination, 0));
        }
        Optional<Protocol> portless = Protocol.of(number(match, HeaderField.PROTOCOL))
                .filter(protocol -> !protocol.hasPorts() && protocol != Protocol.ICMP);
        if (portless.isPresent()) {
            return Optional.of(new FiveTuple(portless.get(), source, 0, destination, 0));
        }
        return FiveTuple.of(
                        number(match, HeaderField.PROTOCOL),
                        source,
                        number(match, HeaderField.SOURCE_PORT),
                        destination,
                        number(match, HeaderField.DESTINATION_PORT))
                .filter(connection -> connection.destinationPort != FiveTuple.ANY_PORT);
    }

    private static int number(Map<HeaderField, MaskedValue> match, HeaderField field) {
        return match.containsKey(field) ? match.get(field).value.intValue() : FiveTuple.ANY_PORT;
    }
}
