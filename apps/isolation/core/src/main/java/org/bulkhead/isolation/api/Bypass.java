package org.bulkhead.isolation.api;

import java.util.List;
import java.util.Locale;
import org.bulkhead.net.api.FiveTuple;
import org.onosproject.net.flow.FlowRule;

/** One inspected connection's direct path, past its firewall. */
public final class Bypass {
    /** Why isolation removed a bypass. */
    public enum End {
        /** Nothing allows the connection any more. */
        REVOKED,
        /** Its service's inspection is no longer {@code stateful}. */
        INSPECTION_CHANGED,
        /** Its client now has another firewall, or none. */
        FIREWALL_CHANGED,
        /** A link or a switch failed, or an end was unplugged. */
        PATH_LOST,
        /** A switch refused one of its rules. */
        REFUSED,
        /** It carried nothing for isolation's {@code idleSeconds}. */
        IDLE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public final FiveTuple connection;
    public final String service;
    public final Route route;
    /** Two on each switch: the way there from its first switch on, and then the way back. */
    public final List<FlowRule> rules;

    public Bypass(FiveTuple connection, String service, Route route, List<FlowRule> rules) {
        this.connection = connection;
        this.service = service;
        this.route = route;
        this.rules = List.copyOf(rules);
    }

    /** The rule that counts what the service sends. */
    public FlowRule ruleBack() {
        return rules.get(rules.size() / 2);
    }
}
