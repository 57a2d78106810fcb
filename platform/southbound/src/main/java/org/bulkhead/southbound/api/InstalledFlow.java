package org.bulkhead.southbound.api;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.DeviceId;

/** A rule as a switch reports it, whoever put it there. */
@RequiredArgsConstructor
public final class InstalledFlow {
    public static final int NO_TABLE = -1;

    public final DeviceId device;
    public final int table;
    public final long cookie;
    public final int priority;
    public final Map<HeaderField, MaskedValue> match = new EnumMap<>(HeaderField.class);
    /** Whether it also matches a field that is not tracked. It is then taken to match more, and to hide no rule. */
    public boolean narrower;

    public final List<FlowAction> applied = new ArrayList<>(2);
    public boolean clearsActions;
    public final List<FlowAction> written = new ArrayList<>(0);
    /** Null if it writes none. */
    public MaskedValue metadata;

    public int nextTable = NO_TABLE;

    public InstalledFlow matching(HeaderField field, MaskedValue values) {
        match.put(field, values);
        return this;
    }

    public InstalledFlow matchingMore() {
        narrower = true;
        return this;
    }

    public InstalledFlow applying(List<FlowAction> actions) {
        applied.addAll(actions);
        return this;
    }

    public InstalledFlow clearingActions() {
        clearsActions = true;
        return this;
    }

    public InstalledFlow writing(List<FlowAction> actions) {
        written.addAll(actions);
        return this;
    }

    public InstalledFlow writingMetadata(long value, long mask) {
        metadata = HeaderField.METADATA.masked(value, mask);
        return this;
    }

    public InstalledFlow goingTo(int next) {
        if (next <= table) {
            return applying(List.of(FlowAction.unknown("goto to an earlier table")));
        }
        nextTable = next;
        return this;
    }

    public boolean usesGroups() {
        return Stream.concat(applied.stream(), written.stream())
                .anyMatch(action -> action.type == FlowAction.Type.GROUP);
    }

    @Override
    public String toString() {
        return device + " 0x" + Long.toHexString(cookie) + (table == 0 ? "" : " in table " + table);
    }
}
