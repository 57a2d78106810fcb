package org.bulkhead.isolation.sim;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.HeaderField;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.flow.instructions.L2ModificationInstruction;
import org.onosproject.net.group.GroupBucket;
import org.onosproject.net.group.GroupDescription;

/** A switch's fast-failover and select groups. */
final class SimulatedGroups {
    /** So that a few packets make a load. */
    static final long PACKET_BYTES = 1_000_000;

    private final Map<Integer, GroupDescription> groups = new HashMap<>();
    private final Map<Integer, long[]> bytes = new HashMap<>();

    /** As in Open vSwitch, that restarts its counters. */
    void put(GroupDescription group) {
        groups.put(group.givenGroupId(), group);
        bytes.put(group.givenGroupId(), new long[group.buckets().buckets().size()]);
    }

    /** The actions, followed by those of the buckets that the packet takes. */
    List<Instruction> expand(
            List<Instruction> actions, SimulatedPacket packet, Predicate<PortNumber> isLive, int weight) {
        List<Instruction> all = new ArrayList<>(actions);
        for (Instructions.GroupInstruction use : Iterables.filter(actions, Instructions.GroupInstruction.class)) {
            GroupDescription group =
                    Objects.requireNonNull(groups.get(use.groupId().id()), "a flow uses a group that its switch lacks");
            List<GroupBucket> buckets = group.buckets().buckets();
            int index = group.type() == GroupDescription.Type.SELECT
                    ? Math.floorMod(packet.tuple.sourcePort + packet.tuple.destinationPort, buckets.size())
                    : Iterables.indexOf(buckets, bucket -> isLive.test(bucket.watchPort()));
            if (index >= 0) {
                bytes.get(use.groupId().id())[index] += weight * PACKET_BYTES;
                all.addAll(expand(buckets.get(index).treatment().allInstructions(), packet, isLive, weight));
            }
        }
        return all;
    }

    Map<Integer, List<List<FlowAction>>> report() {
        return ImmutableMap.copyOf(Maps.transformValues(
                groups,
                group -> Lists.transform(
                        group.buckets().buckets(),
                        bucket -> Lists.transform(bucket.treatment().allInstructions(), SimulatedGroups::asReported))));
    }

    Map<Integer, List<Long>> counters() {
        return ImmutableMap.copyOf(Maps.transformValues(bytes, each -> Longs.asList(each.clone())));
    }

    private static FlowAction asReported(Instruction action) {
        if (action instanceof L2ModificationInstruction.ModEtherInstruction) {
            return FlowAction.setField(
                    HeaderField.DESTINATION_MAC,
                    HeaderField.DESTINATION_MAC.exactly(((L2ModificationInstruction.ModEtherInstruction) action)
                            .mac()
                            .toLong()),
                    Map.of());
        }
        return action instanceof Instructions.GroupInstruction
                ? FlowAction.group(
                        ((Instructions.GroupInstruction) action).groupId().id())
                : FlowAction.output(((Instructions.OutputInstruction) action).port());
    }
}
