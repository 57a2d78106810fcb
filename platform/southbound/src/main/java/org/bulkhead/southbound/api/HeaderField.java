package org.bulkhead.southbound.api;

import com.google.common.base.CaseFormat;
import java.math.BigInteger;
import java.util.Locale;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.Ip4Address;
import org.onlab.packet.Ip6Address;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;

/** The fields that the verification tracks. */
@RequiredArgsConstructor
public enum HeaderField {
    IN_PORT(32),
    METADATA(64),
    /** The bits of {@link Conntrack}. */
    CT_STATE(32),
    /** As in OpenFlow: 0 without a tag, and otherwise {@link #VLAN_PRESENT} plus the id. */
    VLAN(13),
    SOURCE_MAC(48),
    DESTINATION_MAC(48),
    ETHER_TYPE(16),
    PROTOCOL(8),
    /** In ARP, the sender's and the target's IP address. */
    SOURCE(32),

    DESTINATION(32),
    SOURCE_PORT(16),
    DESTINATION_PORT(16),
    ICMP_TYPE(8),
    ND_TARGET(32);

    public static final int VLAN_PRESENT = 0x1000;

    /** An IPv6 address is wider than this. */
    private final int bits;

    public MaskedValue exactly(long value) {
        return masked(value, -1);
    }

    public MaskedValue masked(long value, long mask) {
        return new MaskedValue(bits, BigInteger.valueOf(value), BigInteger.valueOf(mask));
    }

    /** Whether the policy's decision depends on it. */
    public boolean isPartOfConnection() {
        return compareTo(PROTOCOL) >= 0;
    }

    public String format(MaskedValue values) {
        if (!values.isExact()) {
            return format(values.value, values.bits) + "/" + format(values.mask, values.bits);
        }
        if (this == VLAN) {
            int tag = values.value.intValue();
            return (tag == 0 ? VlanId.NONE : VlanId.vlanId((short) (tag & ~VLAN_PRESENT))).toString();
        }
        return format(values.value, values.bits);
    }

    private String format(BigInteger value, int width) {
        switch (this) {
            case SOURCE_MAC:
            case DESTINATION_MAC:
                return MacAddress.valueOf(value.longValue()).toString().toLowerCase(Locale.ROOT);
            case SOURCE:
            case DESTINATION:
            case ND_TARGET:
                // The extra bit keeps leading zeros, and is then skipped.
                return width == bits
                        ? Ip4Address.valueOf(value.intValue()).toString()
                        : Ip6Address.valueOf(value.setBit(width).toByteArray(), 1)
                                .toString();
            case VLAN:
            case ETHER_TYPE:
                return "0x" + value.toString(16);
            default:
                return value.toString();
        }
    }

    @Override
    public String toString() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
    }
}
