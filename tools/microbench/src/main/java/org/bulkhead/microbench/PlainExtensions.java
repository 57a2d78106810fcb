package org.bulkhead.microbench;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bulkhead.southbound.api.FlowTable;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;

/** Standard matches and actions in place of a driver's. Like a driver's, each is made once. */
final class PlainExtensions implements SwitchExtensions {
    private final Map<Object, Instruction> actions = new HashMap<>();
    private final Map<Integer, Criterion> states = new HashMap<>();

    @Override
    public Criterion state(int bits) {
        return states.computeIfAbsent(bits, Criteria::matchTunnelId);
    }

    @Override
    public Instruction lookUp(String zone, FlowTable next) {
        return action(List.of(zone, next));
    }

    @Override
    public Instruction commit(String zone) {
        return action(zone);
    }

    @Override
    public Instruction commitAndLookUp(String zone, FlowTable next) {
        return action(List.of(next, zone));
    }

    @Override
    public Instruction clear() {
        return action(this);
    }

    @Override
    public Instruction setDscp(int dscp) {
        return action(dscp);
    }

    private Instruction action(Object key) {
        return actions.computeIfAbsent(key, any -> Instructions.modTunnelId(actions.size()));
    }
}
