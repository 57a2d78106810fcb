package org.bulkhead.botdetect.detect;

import java.io.IOException;
import java.util.stream.Stream;
import org.onlab.packet.IpAddress;
import org.xbill.DNS.Message;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** Reads DNS responses. */
final class DnsAnswers {
    private DnsAnswers() {}

    /** None if it is no DNS message. */
    static Stream<IpAddress> addresses(byte[] response) {
        try {
            return new Message(response)
                    .getSection(Section.ANSWER).stream()
                            .filter(record -> record.getType() == Type.A || record.getType() == Type.AAAA)
                            .map(Record::rdataToWireCanonical)
                            .filter(octets -> octets.length > 0)
                            .map(octets -> IpAddress.valueOf(
                                    octets.length == IpAddress.INET_BYTE_LENGTH
                                            ? IpAddress.Version.INET
                                            : IpAddress.Version.INET6,
                                    octets));
        } catch (IOException | IllegalArgumentException e) {
            return Stream.empty();
        }
    }
}
