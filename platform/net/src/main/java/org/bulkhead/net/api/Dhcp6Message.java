package org.bulkhead.net.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.onlab.packet.IpAddress;

/** As much of a DHCPv6 message between a client and a server as it takes to relay it and to learn from it (RFC 8415). */
public final class Dhcp6Message {
    public static final int CLIENT_PORT = 546;
    public static final int SERVER_PORT = 547;

    private static final int REPLY = 7;
    private static final int FIRST_RELAY_TYPE = 12;
    private static final int ADDRESS_ASSOCIATION = 3;
    private static final int ASSOCIATION_HEADER = 12;
    private static final int ADDRESS = 5;
    private static final int VALID_LIFETIME_AT = 20;

    /** Joins an answer to its request. */
    public final int transaction;
    /** The addresses that this message leases to the client. */
    public final List<IpAddress> leases;

    private Dhcp6Message(ByteSlice message) {
        ByteSlice.require(message.u8(0) < FIRST_RELAY_TYPE);
        transaction = message.i32(0) & 0xff_ffff;
        leases = options(message.from(4), ADDRESS_ASSOCIATION).stream()
                .filter(any -> message.u8(0) == REPLY)
                .flatMap(association -> options(association.from(ASSOCIATION_HEADER), ADDRESS).stream())
                .filter(address -> address.i32(VALID_LIFETIME_AT) != 0)
                .map(address -> address.ip6(0))
                .collect(Collectors.toList());
    }

    static Optional<Dhcp6Message> parse(ByteSlice message) {
        try {
            return Optional.of(new Dhcp6Message(message));
        } catch (ByteSlice.Malformed e) {
            return Optional.empty();
        }
    }

    private static List<ByteSlice> options(ByteSlice all, int code) {
        List<ByteSlice> found = new ArrayList<>();
        for (int at = 0; at < all.length(); at += 4 + all.u16(at + 2)) {
            if (all.u16(at) == code) {
                found.add(all.slice(at + 4, all.u16(at + 2)));
            }
        }
        return found;
    }
}
