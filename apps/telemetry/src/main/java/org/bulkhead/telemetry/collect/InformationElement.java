package org.bulkhead.telemetry.collect;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;

/** IPFIX's information elements that telemetry reads or writes. NetFlow v9 has the same numbers. */
@RequiredArgsConstructor
public enum InformationElement {
    OCTETS(1),
    PACKETS(2),
    PROTOCOL(4),
    TCP_FLAGS(6),
    SOURCE_PORT(7),
    SOURCE_IPV4(8),
    INGRESS_INTERFACE(10),
    DESTINATION_PORT(11),
    DESTINATION_IPV4(12),
    END_UPTIME(21),
    START_UPTIME(22),
    SOURCE_IPV6(27),
    DESTINATION_IPV6(28),
    SAMPLING_INTERVAL(34),
    SAMPLER_INTERVAL(50),
    DIRECTION(61),
    TOTAL_OCTETS(85),
    TOTAL_PACKETS(86),
    OBSERVATION_POINT(138),
    START_SECONDS(150),
    END_SECONDS(151),
    START_MILLIS(152),
    END_MILLIS(153),
    START_MICROS(154),
    END_MICROS(155),
    START_NANOS(156),
    END_NANOS(157),
    START_AGO_MICROS(158),
    END_AGO_MICROS(159),
    BOOT_MILLIS(160),
    INITIATOR_OCTETS(231),
    RESPONDER_OCTETS(232),
    INITIATOR_PACKETS(298),
    RESPONDER_PACKETS(299),
    PACKETS_SAMPLED(305),
    PACKETS_SKIPPED(306),
    /** These five are RFC 5103's, for the other direction of a biflow. */
    REVERSE_OCTETS(-1),
    REVERSE_PACKETS(-2),
    REVERSE_TCP_FLAGS(-6),
    REVERSE_TOTAL_OCTETS(-85),
    REVERSE_TOTAL_PACKETS(-86);

    static final int REVERSE_ENTERPRISE = 29_305;
    private static final Map<Integer, InformationElement> BY_ID =
            Maps.uniqueIndex(List.of(values()), element -> element.id);

    public final int id;

    /** Null for one that is not read. */
    static InformationElement of(int id, int enterprise) {
        return enterprise == 0 ? BY_ID.get(id) : enterprise == REVERSE_ENTERPRISE ? BY_ID.get(-id) : null;
    }
}
