package org.bulkhead.isolation.routing;

import com.google.common.collect.Lists;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.HeaderField;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.GroupId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.group.DefaultGroupBucket;
import org.onosproject.net.group.DefaultGroupDescription;
import org.onosproject.net.group.DefaultGroupKey;
import org.onosproject.net.group.GroupBucket;
import org.onosproject.net.group.GroupBuckets;
import org.onosproject.net.group.GroupDescription;

/** A tracked split, as its first switch holds it. Each bucket labels the frame for its path, and sends it on. */
@RequiredArgsConstructor
public final class SelectGroup {
    /** Far above the ids that ONOS hands out, and below those of {@link FailoverGroup}. */
    private static final int ID_PREFIX = 0x5000_0000;

    private static final int HASH_BITS = 28;

    public final Split split;
    /** For each path, the group that guards its first link. */
    private final List<Optional<FailoverGroup>> failovers;

    /** It follows from the paths, so whatever an earlier run left under this id is safe to use. */
    public static int idOf(Split split) {
        return ID_PREFIX
                | Hashing.murmur3_32()
                                .hashUnencodedChars(split.demand.kind + " " + split.paths)
                                .asInt()
                        >>> Integer.SIZE - HASH_BITS;
    }

    public static boolean isOne(int id) {
        return id >>> HASH_BITS == ID_PREFIX >>> HASH_BITS;
    }

    /** The path of each bucket that a switch reports. Empty if that group is not the split's. */
    public static Optional<List<Integer>> read(Split split, List<List<FlowAction>> reported) {
        List<FlowAction> labels = IntStream.range(0, split.paths.size())
                .mapToObj(path -> labelling(split, path))
                .collect(Collectors.toList());
        List<Integer> buckets = reported.stream()
                .map(actions -> actions.isEmpty() ? -1 : labels.indexOf(actions.get(0)))
                .collect(Collectors.toList());
        return Optional.of(buckets).filter(any -> buckets.size() == Split.BUCKETS && !buckets.contains(-1));
    }

    /** What its switch reports once it has it. */
    public List<List<FlowAction>> expected() {
        return Lists.transform(
                split.buckets,
                path -> List.of(
                        labelling(split, path),
                        failovers
                                .get(path)
                                .map(group -> FlowAction.group(group.id))
                                .orElseGet(() -> FlowAction.output(exit(path)))));
    }

    public GroupDescription describe(ApplicationId app) {
        int id = idOf(split);
        GroupBuckets buckets =
                new GroupBuckets(split.buckets.stream().map(this::bucket).collect(Collectors.toList()));
        return new DefaultGroupDescription(
                split.demand.from,
                GroupDescription.Type.SELECT,
                buckets,
                new DefaultGroupKey(Ints.toByteArray(id)),
                id,
                app);
    }

    private GroupBucket bucket(int path) {
        TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder().setEthDst(Labels.along(split, path));
        failovers
                .get(path)
                .ifPresentOrElse(group -> actions.group(new GroupId(group.id)), () -> actions.setOutput(exit(path)));
        return DefaultGroupBucket.createSelectGroupBucket(actions.build());
    }

    private PortNumber exit(int path) {
        return split.paths.get(path).get(0).port();
    }

    private static FlowAction labelling(Split split, int path) {
        return FlowAction.setField(
                HeaderField.DESTINATION_MAC,
                HeaderField.DESTINATION_MAC.exactly(Labels.along(split, path).toLong()),
                Map.of());
    }
}
