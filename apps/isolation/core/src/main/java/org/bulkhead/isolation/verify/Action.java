package org.bulkhead.isolation.verify;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.onosproject.net.PortNumber;

/** An OpenFlow action that can change where a packet goes. */
public final class Action {
    /** In the order in which an action set is executed. */
    enum Type {
        UNKNOWN,
        POP_VLAN,
        PUSH_VLAN,
        SET_FIELD,
        GROUP,
        OUTPUT
    }

    final Type type;
    PortNumber port;
    int group;
    Header field;
    MaskedValue value;
    /** A set-field leaves packets alone that do not have these values. */
    Map<Header, MaskedValue> prerequisites = Map.of();

    String name;

    private Action(Type type) {
        this.type = type;
    }

    public static Action output(PortNumber port) {
        if (port.isLogical() && !port.equals(PortNumber.IN_PORT) && !port.equals(PortNumber.CONTROLLER)) {
            return unknown("output to " + port);
        }
        Action action = new Action(Type.OUTPUT);
        action.port = port;
        return action;
    }

    public static Action group(int id) {
        Action action = new Action(Type.GROUP);
        action.group = id;
        return action;
    }

    public static Action setField(Header field, MaskedValue value, Map<Header, MaskedValue> prerequisites) {
        Action action = new Action(Type.SET_FIELD);
        action.field = field;
        action.value = value;
        action.prerequisites = prerequisites;
        return action;
    }

    public static Action pushVlan() {
        return new Action(Type.PUSH_VLAN);
    }

    public static Action popVlan() {
        return new Action(Type.POP_VLAN);
    }

    /** One whose effect cannot be followed. */
    public static Action unknown(String name) {
        Action action = new Action(Type.UNKNOWN);
        action.name = name;
        return action;
    }

    /** What is executed, and in which order, when these have been written to an action set one after another. */
    static List<Action> asSet(List<Action> written) {
        List<Action> set = new ArrayList<>();
        for (Action action : written) {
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
}
