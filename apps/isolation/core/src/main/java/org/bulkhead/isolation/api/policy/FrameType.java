package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.HeaderConstants;
import org.onlab.packet.MacAddress;

/** A kind of frame that belongs to no connection: one of another EtherType than IP's, or IP with a link-local address. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
@EqualsAndHashCode
public final class FrameType {
    /** IEEE 802.3 frames, which have a length in place of an EtherType. */
    public static final FrameType LLC = new FrameType("llc");

    public static final FrameType LINK_LOCAL = new FrameType("link-local");
    private static final Set<Integer> RESERVED = Set.of(
            HeaderConstants.IPV4,
            HeaderConstants.IPV6,
            HeaderConstants.ARP,
            HeaderConstants.LLDP,
            HeaderConstants.BDDP);

    private final String text;

    /** Takes the two bytes that follow a frame's addresses and tag. */
    public static FrameType of(int etherType) {
        return etherType < HeaderConstants.FIRST_ETHER_TYPE ? LLC : new FrameType(String.format("0x%04x", etherType));
    }

    /** Whether a frame to this address is for more than one device. */
    public static boolean isGroup(MacAddress destination) {
        return destination.isBroadcast() || destination.isMulticast();
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static FrameType read(JsonNode value) {
        String text = value.asText().strip().toLowerCase(Locale.ROOT);
        int number = text.matches("0x\\p{XDigit}{3,4}") ? Integer.decode(text) : 0;
        if (number >= HeaderConstants.FIRST_ETHER_TYPE && !RESERVED.contains(number)) {
            return of(number);
        }
        return Stream.of(LLC, LINK_LOCAL)
                .filter(type -> type.text.equals(text))
                .findAny()
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "llc, link-local, or an EtherType such as 0x0842 other than those of IP, ARP and link discovery"));
    }

    @JsonValue
    @Override
    public String toString() {
        return text;
    }
}
