package org.bulkhead.dosguard.mitigation;

import java.util.Comparator;
import lombok.EqualsAndHashCode;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.SenderLimits;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onosproject.net.ConnectPoint;

/** A limit in the form that the packet path tests without allocating. */
@EqualsAndHashCode(of = "limit")
final class LimitMatcher {
    final SenderLimits.Limit limit;
    private final FieldValue start;
    private final FieldValue mask;

    private LimitMatcher(SenderLimits.Limit limit) {
        this.limit = limit;
        IpPrefix prefix = limit.prefix;
        start = prefix == null ? null : FieldValue.of(prefix.address());
        mask = prefix == null ? null : FieldValue.of(IpAddress.makeMaskPrefix(prefix.version(), prefix.prefixLength()));
    }

    /** Those that apply on a port, in the order to try them: the port's own first, then the longest prefix. */
    static LimitMatcher[] on(ConnectPoint port, SenderLimits all) {
        return all.limits.stream()
                .filter(limit -> limit.port == null || limit.port.equals(port))
                .sorted(Comparator.comparing((SenderLimits.Limit limit) -> limit.port == null)
                        .thenComparing(limit -> limit.prefix == null ? 1 : -limit.prefix.prefixLength()))
                .map(LimitMatcher::new)
                .toArray(LimitMatcher[]::new);
    }

    /** What a flow counts as, so that this limit's threshold is reached when the general one is. */
    double cost(DosguardSettings settings) {
        return limit.allow ? 0 : (double) settings.threshold / limit.threshold;
    }

    boolean covers(FrameHeaders headers) {
        return start == null
                || headers.has(FrameField.SOURCE)
                        && headers.isWide(FrameField.SOURCE) == start.wide
                        && (headers.sourceHigh() & mask.high) == start.high
                        && (headers.source() & mask.low) == start.low;
    }
}
