package org.bulkhead.common.packet;

import java.util.Optional;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** As much of a DHCP message as it takes to relay it and to learn from it. */
public final class Dhcp {
    public static final int SERVER_PORT = 67;
    public static final int CLIENT_PORT = 68;

    private static final int COOKIE_AT = 236;
    private static final int COOKIE = 0x63825363;
    private static final int PAD = 0;
    private static final int MESSAGE_TYPE = 53;
    private static final int END = 255;
    private static final int ACK = 5;

    public final boolean request;
    public final MacAddress client;
    /** The address that this message leases to the client, if it does. */
    public final Optional<IpAddress> lease;

    private Dhcp(Bytes message) {
        Bytes.require(message.i32(COOKIE_AT) == COOKIE && message.u8(1) == 1 && message.u8(2) == 6);
        request = message.u8(0) == 1;
        client = message.mac(28);
        IpAddress offered = message.ip4(16);
        boolean leases = type(message.from(COOKIE_AT + 4)) == ACK && !request && !offered.isZero();
        lease = leases ? Optional.of(offered) : Optional.empty();
    }

    static Optional<Dhcp> parse(Bytes message) {
        try {
            return Optional.of(new Dhcp(message));
        } catch (Bytes.Malformed e) {
            return Optional.empty();
        }
    }

    private static int type(Bytes options) {
        int at = 0;
        while (options.u8(at) != MESSAGE_TYPE) {
            Bytes.require(options.u8(at) != END);
            at += options.u8(at) == PAD ? 1 : 2 + options.u8(at + 1);
        }
        return options.u8(at + 2);
    }
}
