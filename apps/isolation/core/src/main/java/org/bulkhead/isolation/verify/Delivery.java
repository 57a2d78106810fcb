package org.bulkhead.isolation.verify;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;

/** Packets that the switches take from one access port to another, or beyond what can be followed. */
public final class Delivery {
    private static final int APP_SHIFT = 48;

    public final ConnectPoint from;
    /** What the sender must put in them. The fields that are missing can be anything. */
    public final Map<Header, String> packets;
    /** Empty if they meet an action that cannot be followed, which {@link #opaque} then names. */
    public final Optional<ConnectPoint> to;

    public final Optional<String> opaque;
    public final boolean inspected;
    /** The switch and cookie of each rule on their way. */
    public final List<String> rules;

    private final List<HeldRule> held;

    Delivery(ConnectPoint from, Map<Header, String> packets, ConnectPoint to, boolean inspected, List<HeldRule> rules) {
        this.from = from;
        this.packets = packets;
        this.to = Optional.ofNullable(to);
        this.opaque = Optional.ofNullable(Iterables.getLast(rules).opaque).filter(any -> to == null);
        this.inspected = inspected;
        this.held = rules;
        this.rules = Lists.transform(rules, rule -> rule.device + " 0x" + Long.toHexString(rule.cookie));
    }

    public boolean isAllBy(ApplicationId app) {
        return held.stream().allMatch(rule -> rule.cookie >>> APP_SHIFT == app.id());
    }
}
