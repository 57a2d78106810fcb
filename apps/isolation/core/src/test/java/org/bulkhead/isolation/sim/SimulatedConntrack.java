package org.bulkhead.isolation.sim;

import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.FlowTable;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.TunnelIdCriterion;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;

/** A connection tracker without timeouts or TCP's sequence numbers. */
final class SimulatedConntrack implements SwitchExtensions {
    static final Instruction CLEAR = () -> Instruction.Type.EXTENSION;

    private final Set<List<Object>> committed = new HashSet<>();
    private final Set<List<Object>> answered = new HashSet<>();

    /** The tunnel id stands in for the state, since no pipeline uses it. */
    @Override
    public Criterion state(int bits) {
        return Criteria.matchTunnelId(TRACKED | bits);
    }

    @Override
    public Instruction lookUp(String zone, FlowTable next) {
        return new Action(false, zone, next);
    }

    @Override
    public Instruction commit(String zone) {
        return new Action(true, zone, null);
    }

    @Override
    public Instruction commitAndLookUp(String zone, FlowTable next) {
        return new Action(true, zone, next);
    }

    @Override
    public Instruction setDscp(int dscp) {
        return Instructions.modIpDscp((byte) dscp);
    }

    @Override
    public Instruction clear() {
        return CLEAR;
    }

    static boolean matches(TunnelIdCriterion criterion, int state) {
        return (state & criterion.tunnelId()) == criterion.tunnelId();
    }

    /** Returns the packet's state. */
    int track(SimulatedPacket packet, Action action) {
        List<Object> opened = List.of(action.zone, packet.tuple.reverse());
        List<Object> own = List.of(action.zone, packet.tuple);
        if (committed.contains(opened) && (packet.reply || packet.tuple.protocol == Protocol.UDP)) {
            answered.add(opened);
            return TRACKED | ESTABLISHED | REPLY;
        }
        if (action.commit) {
            committed.add(own);
        }
        return TRACKED | (answered.contains(own) ? ESTABLISHED : NEW);
    }

    void wipe() {
        committed.clear();
        answered.clear();
    }

    @RequiredArgsConstructor
    @EqualsAndHashCode
    static final class Action implements Instruction {
        final boolean commit;
        final String zone;
        /** Null if no copy goes on. */
        final FlowTable next;

        @Override
        public Type type() {
            return Type.EXTENSION;
        }
    }
}
