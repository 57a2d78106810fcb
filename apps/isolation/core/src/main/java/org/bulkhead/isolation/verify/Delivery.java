package org.bulkhead.isolation.verify;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.MaskedValue;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;

/** Packets that the switches take from one access port to another, or beyond what can be followed. */
public final class Delivery {

    public final ConnectPoint from;
    /** What the sender must put in them, as a value or as value/mask. The fields that are missing can be anything. */
    public final Map<HeaderField, String> packets;
    /** The fields of their connection that rules have changed. */
    public final Map<HeaderField, String> rewritten;
    /** The fields of their connection that have one value when they arrive. */
    public final Map<HeaderField, String> arriving;
    /** The port that they leave by, if they get to one. */
    public final Optional<ConnectPoint> to;
    /** The action beyond which they cannot be followed. */
    public final Optional<String> opaque;

    public final boolean inspected;
    /** Whether only replies of tracked connections get through. */
    public final boolean trackedReply;
    /** Whether only ICMP errors about tracked connections do. */
    public final boolean trackedError;

    /** The switch and cookie of each rule on their way. */
    public final List<String> rules;

    /** The fields of their connection that are limited to several values when they arrive. */
    final Map<HeaderField, MaskedValue> ranges;

    private final List<InstalledFlow> held;

    Delivery(PacketSet set, ConnectPoint to, String opaque) {
        this.from = set.from;
        this.packets = text(set.sent);
        this.rewritten = text(Maps.filterKeys(set.written, HeaderField::isPartOfConnection));
        this.arriving = text(Maps.filterEntries(
                set.current(),
                field -> field.getKey().isPartOfConnection() && field.getValue().isExact()));
        this.to = Optional.ofNullable(to);
        this.opaque = Optional.ofNullable(opaque);
        this.inspected = set.inspected;
        this.ranges = Maps.filterEntries(
                set.current(),
                field ->
                        field.getKey().isPartOfConnection() && !field.getValue().isExact());
        this.trackedReply = hasAll(set.state(), Conntrack.ESTABLISHED | Conntrack.REPLY);
        this.trackedError = hasAll(set.state(), Conntrack.RELATED | Conntrack.REPLY);
        this.held = set.lookups.stream()
                .map(lookup -> lookup.rule)
                .filter(Objects::nonNull)
                .collect(Collectors.toList());
        this.rules = Lists.transform(held, InstalledFlow::toString);
    }

    public boolean isAllBy(ApplicationId app) {
        return held.stream().allMatch(rule -> FlowStats.appOf(rule.cookie) == app.id());
    }

    private static boolean hasAll(int state, int bits) {
        return (state & bits) == bits;
    }

    private static Map<HeaderField, String> text(Map<HeaderField, MaskedValue> fields) {
        return Maps.transformEntries(fields, HeaderField::format);
    }
}
