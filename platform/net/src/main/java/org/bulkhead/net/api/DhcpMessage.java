package org.bulkhead.net.api;

import com.google.common.base.CharMatcher;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** As much of a DHCP message as it takes to relay it and to learn from it. */
public final class DhcpMessage {
    public static final int SERVER_PORT = 67;
    public static final int CLIENT_PORT = 68;

    private static final int SERVER_NAME_AT = 44;
    private static final int FILE_AT = 108;
    private static final int COOKIE_AT = 236;
    private static final int COOKIE = 0x63825363;
    private static final int PAD = 0;
    private static final int HOST_NAME = 12;
    private static final int OVERLOAD = 52;
    private static final int MESSAGE_TYPE = 53;
    private static final int SERVER_IDENTIFIER = 54;
    private static final int REQUEST_LIST = 55;
    private static final int VENDOR_CLASS = 60;
    private static final int END = 255;
    private static final int ACK = 5;

    public final boolean request;
    public final MacAddress client;
    /** The address that this message leases to the client, if it does. */
    public final Optional<IpAddress> lease;

    /** The server that it names, to which the client will send its renewals. */
    public final Optional<IpAddress> server;

    /** Of a request that lists the options which it wants. */
    public final Optional<DhcpFingerprint> fingerprint;

    private DhcpMessage(ByteSlice message) {
        ByteSlice.require(message.i32(COOKIE_AT) == COOKIE && message.u8(1) == 1 && message.u8(2) == 6);
        request = message.u8(0) == 1;
        client = message.mac(28);
        IpAddress offered = message.ip4(16);
        Map<Integer, ByteSlice> options = options(message);
        ByteSlice.require(options.containsKey(MESSAGE_TYPE));
        boolean leases = options.get(MESSAGE_TYPE).u8(0) == ACK && !request && !offered.isZero();
        lease = leases ? Optional.of(offered) : Optional.empty();
        server = Optional.ofNullable(options.get(SERVER_IDENTIFIER))
                .filter(value -> value.length() == 4)
                .map(value -> value.ip4(0));
        fingerprint = Optional.ofNullable(options.get(REQUEST_LIST))
                .filter(any -> request)
                .map(list -> new DhcpFingerprint(
                        IntStream.range(0, list.length())
                                .mapToObj(i -> Integer.toString(list.u8(i)))
                                .collect(Collectors.joining(",")),
                        text(options.get(VENDOR_CLASS)),
                        text(options.get(HOST_NAME))));
    }

    private static String text(ByteSlice option) {
        return option == null
                ? ""
                : CharMatcher.inRange(' ', '~').retainFrom(new String(option.toArray(), StandardCharsets.US_ASCII));
    }

    static Optional<DhcpMessage> parse(ByteSlice message) {
        try {
            return Optional.of(new DhcpMessage(message));
        } catch (ByteSlice.Malformed e) {
            return Optional.empty();
        }
    }

    /** With option overload they go on in the fields for the boot file and then the server's name (RFC 2131, 4.1). */
    private static Map<Integer, ByteSlice> options(ByteSlice message) {
        Map<Integer, ByteSlice> options = new HashMap<>();
        read(message.from(COOKIE_AT + 4), options);
        int overload = options.containsKey(OVERLOAD) ? options.get(OVERLOAD).u8(0) : 0;
        if ((overload & 1) != 0) {
            read(message.slice(FILE_AT, COOKIE_AT - FILE_AT), options);
        }
        if ((overload & 2) != 0) {
            read(message.slice(SERVER_NAME_AT, FILE_AT - SERVER_NAME_AT), options);
        }
        return options;
    }

    /** Stops at an option that is cut short, since those before it are still good. */
    private static void read(ByteSlice field, Map<Integer, ByteSlice> options) {
        int at = 0;
        while (at + 1 < field.length() && field.u8(at) != END) {
            int next = at + (field.u8(at) == PAD ? 1 : 2 + field.u8(at + 1));
            if (field.u8(at) != PAD && next <= field.length()) {
                options.putIfAbsent(field.u8(at), field.slice(at + 2, field.u8(at + 1)));
            }
            at = next;
        }
    }

    /** The controller relays what goes to these ports, so that no flow can open a way for a rogue server. */
    public static boolean isPort(int port) {
        return port == CLIENT_PORT || port == SERVER_PORT;
    }
}
