package org.bulkhead.dosguard.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lombok.EqualsAndHashCode;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.IpPrefix;
import org.onosproject.net.ConnectPoint;

/** The allow-list, and the thresholds by port or prefix. */
public final class SenderLimits implements Validated {
    /** Prefixes are tried one by one for each new flow. */
    private static final int MAX_PREFIXES = 256;

    /**
     * Another threshold, or none at all, for a port, for the sources in a prefix, or for those sources on that port.
     */
    @EqualsAndHashCode
    @JsonInclude(JsonInclude.Include.NON_DEFAULT)
    public static final class Limit implements Validated {
        /** Null for every port. */
        public ConnectPoint port;
        /** Null for every source. */
        public IpPrefix prefix;
        /** Null on the allow-list. */
        @Bounds(min = 10, max = 1_000_000)
        public Integer threshold;

        public boolean allow;

        @Override
        public void validate(UserInput sent) {
            if (port == null && prefix == null) {
                throw sent.invalid("needs a port, a prefix or both");
            }
            if (allow == (threshold != null)) {
                throw sent.invalid("needs either a threshold or \"allow\": true");
            }
        }
    }

    @Bounds(max = 1_000)
    public List<Limit> limits = List.of();

    @Override
    public void validate(UserInput sent) {
        UserInput field = sent.field("limits");
        if (!field.isPresent()) {
            throw field.invalid("required; an empty list removes all limits");
        }
        Set<List<Object>> seen = new HashSet<>();
        for (int i = 0; i < limits.size(); i++) {
            if (!seen.add(Arrays.asList(limits.get(i).port, limits.get(i).prefix))) {
                throw ApiException.invalid("limits[" + i + "]", "an earlier entry has the same port and prefix");
            }
        }
        if (limits.stream().filter(limit -> limit.prefix != null).count() > MAX_PREFIXES) {
            throw field.invalid("more than the limit of " + MAX_PREFIXES + " entries with a prefix");
        }
    }
}
