package org.bulkhead.isolation.api.policy;

import java.util.Locale;
import java.util.Optional;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;

/** A protocol whose messages say what connection comes next. The controller reads them, and opens that connection. */
public enum ProtocolHelper {
    FTP,
    TFTP,
    SIP,
    /** Marks a resolver whose answers open the services that have host names. */
    DNS;

    /** The one that audit mode assumes, by the well-known port. */
    public static Optional<ProtocolHelper> usualFor(FiveTuple connection) {
        int port = connection.destinationPort;
        if (port == 5060) {
            return Optional.of(SIP);
        }
        boolean tcp = connection.protocol == Protocol.TCP;
        return Optional.of(tcp ? FTP : TFTP).filter(any -> port == (tcp ? 21 : 69));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
