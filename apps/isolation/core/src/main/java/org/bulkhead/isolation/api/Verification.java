package org.bulkhead.isolation.api;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** What the rules that the switches hold deliver against the policy. */
public final class Verification {
    /** Packets that get somewhere they should not. */
    public static final class Violation {
        public final ConnectPoint from;
        /** Empty if they could not be followed. */
        public final Optional<ConnectPoint> to;
        /** Their header fields. Those that are missing can be anything. */
        public final Map<String, String> packets;

        public final String reason;
        /** The switch and cookie of each rule on their way. */
        public final List<String> rules;

        public Violation(
                ConnectPoint from,
                Optional<ConnectPoint> to,
                Map<String, String> packets,
                String reason,
                List<String> rules) {
            this.from = from;
            this.to = to;
            this.packets = ImmutableMap.copyOf(packets);
            this.reason = reason;
            this.rules = List.copyOf(rules);
        }
    }

    public final int rules;
    public final int deliveries;
    public final List<Violation> violations;
    /** The switches whose tables could not be read. */
    public final List<DeviceId> unread;

    public Verification(int rules, int deliveries, List<Violation> violations, List<DeviceId> unread) {
        this.rules = rules;
        this.deliveries = deliveries;
        this.violations = List.copyOf(violations);
        this.unread = List.copyOf(unread);
    }

    /** One sentence for each rule beyond which packets could not be followed. They count as violations too. */
    public List<String> unverified() {
        return violations.stream()
                .filter(violation -> violation.to.isEmpty())
                .map(violation -> Iterables.getLast(violation.rules) + ": " + violation.reason)
                .distinct()
                .collect(Collectors.toList());
    }
}
