package org.bulkhead.isolation.sim;

import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.Set;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.FlowTable;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.TunnelIdCriterion;
import org.onosproject.net.flow.instructions.Instruction;

/** A connection tracker without timeouts or TCP's sequence numbers. */
final class SimulatedConntrack implements Conntrack {
    static final Instruction CLEAR = () -> Instruction.Type.EXTENSION;

    private final Set<FiveTuple> committed = new HashSet<>();
    private final Set<FiveTuple> answered = new HashSet<>();

    /** The tunnel id stands in for the state, since no pipeline uses it. */
    @Override
    public Criterion state(int set, int unset) {
        return Criteria.matchTunnelId((long) (set | unset) << Integer.SIZE | set);
    }

    @Override
    public Instruction lookUp(FlowTable next) {
        return new Action(false, next);
    }

    @Override
    public Instruction commit() {
        return new Action(true, null);
    }

    @Override
    public Instruction update() {
        return new Action(false, null);
    }

    @Override
    public Instruction clear() {
        return CLEAR;
    }

    static boolean matches(TunnelIdCriterion criterion, int state) {
        return (state & criterion.tunnelId() >>> Integer.SIZE) == (int) criterion.tunnelId();
    }

    /** Returns the packet's state. */
    int track(SimulatedPacket packet, boolean commit) {
        FiveTuple opened = packet.tuple.reverse();
        if (committed.contains(opened) && (packet.reply || packet.tuple.protocol == Protocol.UDP)) {
            answered.add(opened);
            return TRACKED | ESTABLISHED | REPLY;
        }
        if (commit) {
            committed.add(packet.tuple);
        }
        return TRACKED | (answered.contains(packet.tuple) ? ESTABLISHED : NEW);
    }

    void wipe() {
        committed.clear();
        answered.clear();
    }

    @RequiredArgsConstructor
    @EqualsAndHashCode
    static final class Action implements Instruction {
        final boolean commit;
        /** Null if no copy goes on. */
        final FlowTable next;

        @Override
        public Type type() {
            return Type.EXTENSION;
        }
    }
}
