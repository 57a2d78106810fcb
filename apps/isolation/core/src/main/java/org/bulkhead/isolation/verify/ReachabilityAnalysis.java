package org.bulkhead.isolation.verify;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.HeaderField;
import org.bulkhead.southbound.api.InstalledFlow;
import org.bulkhead.southbound.api.MaskedValue;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/**
 * Follows every packet that a host could send through the switches' OpenFlow 1.3 pipelines. It follows sets of packets,
 * which narrow at each rule, and errs towards finding a delivery that only several rules together would prevent.
 */
public final class ReachabilityAnalysis {
    /** Wide rules on many switches multiply. This is far beyond what exact ones take. */
    private static final int MAX_STEPS = 20_000_000;

    private static final int MAX_DELIVERIES = 2_000_000;
    private static final int MAX_LOOKUPS = 128;
    private static final int MAX_GROUP_DEPTH = 8;
    private static final Map<HeaderField, MaskedValue> UNTAGGED = Map.of(HeaderField.VLAN, HeaderField.VLAN.exactly(0));
    private static final Map<HeaderField, MaskedValue> TAGGED =
            Map.of(HeaderField.VLAN, HeaderField.VLAN.masked(HeaderField.VLAN_PRESENT, HeaderField.VLAN_PRESENT));

    private final PortMap wiring;
    private final Map<DeviceId, SwitchSnapshot> switches;
    private final List<Delivery> deliveries = new ArrayList<>();
    /** Where the packets now being followed have entered a switch, and in what state. */
    private final Set<List<Object>> entered = new HashSet<>();

    private int steps;

    private ReachabilityAnalysis(Map<DeviceId, SwitchSnapshot> switches, PortMap wiring) {
        this.switches = switches;
        this.wiring = wiring;
    }

    public static List<Delivery> through(Map<DeviceId, SwitchSnapshot> switches, PortMap wiring) {
        ReachabilityAnalysis analysis = new ReachabilityAnalysis(switches, wiring);
        wiring.accessPorts.forEach(port -> analysis.enter(port, new PacketSet(port)));
        return analysis.deliveries;
    }

    private void enter(ConnectPoint in, PacketSet arriving) {
        SwitchSnapshot snapshot = switches.get(in.deviceId());
        PacketSet packets = arriving.with(
                        HeaderField.IN_PORT,
                        HeaderField.IN_PORT.exactly(in.port().toLong()))
                .with(HeaderField.METADATA, HeaderField.METADATA.exactly(0))
                .with(HeaderField.CT_STATE, HeaderField.CT_STATE.exactly(0));
        // A loop brings nothing new, unless it has changed the packets.
        List<Object> state = List.of(in, packets.written, packets.inspected, packets.tracked);
        if (snapshot != null && entered.add(state)) {
            new SwitchPass(snapshot, in).lookUp(0, packets, List.of());
            entered.remove(state);
        }
    }

    private void step() {
        if (++steps > MAX_STEPS || deliveries.size() > MAX_DELIVERIES) {
            throw ApiException.unavailable("the switches' rules branch too often to be followed");
        }
    }

    private void unverified(PacketSet packets, String action) {
        deliveries.add(new Delivery(packets, null, action));
    }

    /** One pass through one switch. */
    @RequiredArgsConstructor
    private final class SwitchPass {
        private final SwitchSnapshot snapshot;
        private final ConnectPoint in;
        private int groupDepth;

        void lookUp(int id, PacketSet packets, List<FlowAction> actionSet) {
            if (packets.lookups.size() >= MAX_LOOKUPS) {
                unverified(packets, "path through more than " + MAX_LOOKUPS + " tables");
                return;
            }
            TableSnapshot table = snapshot.table(id);
            table.taking(packets.current()).forEach(rule -> {
                step();
                packets.takenBy(table, rule)
                        .ifPresent(taken -> execute(rule.applied, taken, after -> proceed(rule, after, actionSet)));
            });
            if (!actionSet.isEmpty()) {
                // OpenFlow drops a packet that no rule takes, but Open vSwitch still executes its action set.
                packets.takenBy(table, null).ifPresent(missed -> executeSet(actionSet, missed));
            }
        }

        private void proceed(InstalledFlow rule, PacketSet packets, List<FlowAction> earlier) {
            List<FlowAction> actionSet = ImmutableList.<FlowAction>builder()
                    .addAll(rule.clearsActions ? List.of() : earlier)
                    .addAll(rule.written)
                    .build();
            if (rule.nextTable == InstalledFlow.NO_TABLE) {
                executeSet(actionSet, packets);
            } else if (rule.metadata == null) {
                lookUp(rule.nextTable, packets, actionSet);
            } else {
                MaskedValue metadata = packets.written.get(HeaderField.METADATA).overwrittenBy(rule.metadata);
                lookUp(rule.nextTable, packets.with(HeaderField.METADATA, metadata), actionSet);
            }
        }

        private void executeSet(List<FlowAction> written, PacketSet packets) {
            execute(FlowAction.asSet(written), packets, done -> {});
        }

        private void execute(List<FlowAction> actions, PacketSet packets, Consumer<PacketSet> then) {
            List<PacketSet> sets = List.of(packets);
            for (FlowAction action : actions) {
                List<PacketSet> next = new ArrayList<>(1);
                sets.forEach(set -> execute(action, set, next::add));
                sets = next;
            }
            sets.forEach(then);
        }

        private void execute(FlowAction action, PacketSet packets, Consumer<PacketSet> then) {
            step();
            switch (action.type) {
                case OUTPUT:
                    output(action.port, packets);
                    then.accept(packets);
                    break;
                case GROUP:
                    group(action.group, packets);
                    then.accept(packets);
                    break;
                case SET_FIELD:
                    packets.matching(action.prerequisites)
                            .ifPresent(changed -> then.accept(changed.with(action.field, action.value)));
                    if (!PacketSet.contain(action.prerequisites, packets.current())) {
                        then.accept(packets);
                    }
                    break;
                case CONNTRACK_LOOKUP:
                    lookUp(
                            action.table,
                            packets.with(
                                    HeaderField.CT_STATE,
                                    HeaderField.CT_STATE.masked(Conntrack.TRACKED, Conntrack.TRACKED)),
                            List.of());
                    then.accept(packets.with(HeaderField.CT_STATE, HeaderField.CT_STATE.exactly(0)));
                    break;
                case POP_VLAN:
                    // The sender can put any tag under the one that is removed.
                    then.accept(packets.with(HeaderField.VLAN, HeaderField.VLAN.masked(0, 0)));
                    break;
                case PUSH_VLAN:
                    packets.matching(UNTAGGED)
                            .ifPresent(bare -> then.accept(
                                    bare.with(HeaderField.VLAN, HeaderField.VLAN.exactly(HeaderField.VLAN_PRESENT))));
                    // Switches differ in what they match behind two tags.
                    packets.matching(TAGGED).ifPresent(tagged -> unverified(tagged, "second VLAN tag"));
                    break;
                default:
                    unverified(packets, action.name);
            }
        }

        /** Whatever the group's type, any of its buckets can be the one that is chosen or live. */
        private void group(int id, PacketSet packets) {
            List<List<FlowAction>> buckets = snapshot.groups.get(id);
            if (buckets == null) {
                unverified(packets, "group " + Integer.toUnsignedString(id) + ", which the switch did not report,");
            } else if (groupDepth == MAX_GROUP_DEPTH) {
                unverified(packets, "chain of more than " + MAX_GROUP_DEPTH + " groups");
            } else {
                groupDepth++;
                buckets.stream().distinct().forEach(bucket -> executeSet(bucket, packets));
                groupDepth--;
            }
        }

        private void output(PortNumber port, PacketSet packets) {
            if (port.equals(PortNumber.CONTROLLER) || port.equals(in.port())) {
                return;
            }
            ConnectPoint out = port.equals(PortNumber.IN_PORT) ? in : new ConnectPoint(in.deviceId(), port);
            if (wiring.firewalls.containsKey(out)) {
                enter(wiring.firewalls.get(out), packets.inspected());
            } else if (wiring.links.containsKey(out)) {
                enter(wiring.links.get(out), packets);
            } else if (wiring.accessPorts.contains(out)) {
                deliveries.add(new Delivery(packets, out, null));
            } else {
                String action = "output to " + out + ", which is neither an access port nor a known link,";
                deliveries.add(new Delivery(packets, out, action));
            }
        }
    }
}
