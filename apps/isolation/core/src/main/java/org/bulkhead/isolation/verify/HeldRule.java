package org.bulkhead.isolation.verify;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.onosproject.net.DeviceId;

/** A rule as a switch reports it, whoever put it there. */
public final class HeldRule {
    static final int NO_TABLE = -1;

    final DeviceId device;
    final int table;
    final long cookie;
    final int priority;
    final Map<Header, MaskedValue> match = new EnumMap<>(Header.class);
    /** Whether it also matches a field that is not tracked. It is then taken to match more, and to hide no rule. */
    boolean narrower;

    final List<Action> applied = new ArrayList<>(2);
    boolean clearsActions;
    final List<Action> written = new ArrayList<>(0);
    /** Null if it writes none. */
    MaskedValue metadata;

    int nextTable = NO_TABLE;

    public HeldRule(DeviceId device, int table, long cookie, int priority) {
        this.device = device;
        this.table = table;
        this.cookie = cookie;
        this.priority = priority;
    }

    public HeldRule matching(Header field, MaskedValue values) {
        match.put(field, values);
        return this;
    }

    public HeldRule matchingMore() {
        narrower = true;
        return this;
    }

    public HeldRule applying(List<Action> actions) {
        applied.addAll(actions);
        return this;
    }

    public HeldRule clearingActions() {
        clearsActions = true;
        return this;
    }

    public HeldRule writing(List<Action> actions) {
        written.addAll(actions);
        return this;
    }

    public HeldRule writingMetadata(long value, long mask) {
        metadata = Header.METADATA.masked(value, mask);
        return this;
    }

    public HeldRule goingTo(int next) {
        if (next <= table) {
            return applying(List.of(Action.unknown("goto to an earlier table")));
        }
        nextTable = next;
        return this;
    }

    public boolean usesGroups() {
        return Stream.concat(applied.stream(), written.stream()).anyMatch(action -> action.type == Action.Type.GROUP);
    }

    boolean takesSome(Map<Header, MaskedValue> packets) {
        return PacketSet.overlap(match, packets);
    }

    boolean takesAll(Map<Header, MaskedValue> packets) {
        return !narrower && PacketSet.contain(match, packets);
    }

    @Override
    public String toString() {
        return device + " 0x" + Long.toHexString(cookie) + (table == 0 ? "" : " in table " + table);
    }
}
