package org.bulkhead.southbound.api;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lombok.EqualsAndHashCode;
import org.onosproject.net.PortNumber;

/** An OpenFlow action that can change where a packet goes. */
@EqualsAndHashCode
public final class FlowAction {
    /** In the order in which an action set is executed. */
    public enum Type {
        UNKNOWN,
        POP_VLAN,
        PUSH_VLAN,
        SET_FIELD,
        CONNTRACK_LOOKUP,
        GROUP,
        OUTPUT
    }

    public final Type type;
    public PortNumber port;
    public int group;
    public int table;
    public HeaderField field;
    public MaskedValue value;
    /** A set-field leaves packets alone that do not have these values. */
    public Map<HeaderField, MaskedValue> prerequisites = Map.of();

    public String name;

    private FlowAction(Type type) {
        this.type = type;
    }

    public static FlowAction output(PortNumber port) {
        if (port.isLogical() && !port.equals(PortNumber.IN_PORT) && !port.equals(PortNumber.CONTROLLER)) {
            return unknown("output to " + port);
        }
        FlowAction action = new FlowAction(Type.OUTPUT);
        action.port = port;
        return action;
    }

    public static FlowAction group(int id) {
        FlowAction action = new FlowAction(Type.GROUP);
        action.group = id;
        return action;
    }

    public static FlowAction setField(
            HeaderField field, MaskedValue value, Map<HeaderField, MaskedValue> prerequisites) {
        FlowAction action = new FlowAction(Type.SET_FIELD);
        action.field = field;
        action.value = value;
        action.prerequisites = prerequisites;
        return action;
    }

    /** A copy of the packet goes to the table, with its connection's state. */
    public static FlowAction conntrackLookup(int table) {
        FlowAction action = new FlowAction(Type.CONNTRACK_LOOKUP);
        action.table = table;
        return action;
    }

    public static FlowAction pushVlan() {
        return new FlowAction(Type.PUSH_VLAN);
    }

    public static FlowAction popVlan() {
        return new FlowAction(Type.POP_VLAN);
    }

    /** One whose effect cannot be followed. */
    public static FlowAction unknown(String name) {
        FlowAction action = new FlowAction(Type.UNKNOWN);
        action.name = name;
        return action;
    }

    /** What is executed, and in which order, when these have been written to an action set one after another. */
    public static List<FlowAction> asSet(List<FlowAction> written) {
        List<FlowAction> set = new ArrayList<>();
        for (FlowAction action : written) {
            if (action.type != Type.SET_FIELD && action.type != Type.UNKNOWN) {
                set.removeIf(earlier -> earlier.type == action.type);
            }
            set.add(action);
        }
        if (set.stream().anyMatch(action -> action.type == Type.GROUP)) {
            set.removeIf(action -> action.type == Type.OUTPUT);
        }
        set.sort(Comparator.comparing(action -> action.type));
        return set;
    }

    /** The ids of the groups that these actions use. */
    public static List<Integer> groupsIn(Iterable<FlowAction> actions) {
        return Streams.stream(actions)
                .filter(action -> action.type == Type.GROUP)
                .map(action -> action.group)
                .collect(Collectors.toList());
    }
}
