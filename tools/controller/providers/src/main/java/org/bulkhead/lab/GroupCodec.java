package org.bulkhead.lab;

import com.google.common.collect.BiMap;
import com.google.common.collect.ImmutableBiMap;
import java.util.List;
import java.util.stream.Collectors;
import org.onosproject.core.GroupId;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.group.DefaultGroup;
import org.onosproject.net.group.DefaultGroupBucket;
import org.onosproject.net.group.Group;
import org.onosproject.net.group.GroupBucket;
import org.onosproject.net.group.GroupBuckets;
import org.onosproject.net.group.GroupDescription.Type;
import org.onosproject.net.group.GroupOperation;
import org.projectfloodlight.openflow.protocol.OFBucket;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsEntry;
import org.projectfloodlight.openflow.protocol.OFGroupMod;
import org.projectfloodlight.openflow.protocol.OFGroupType;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFPort;

/** Translates group operations to group-mods, and a switch's description of a group back. */
final class GroupCodec {
    private static final BiMap<Type, OFGroupType> TYPES = ImmutableBiMap.of(
            Type.ALL, OFGroupType.ALL,
            Type.SELECT, OFGroupType.SELECT,
            Type.INDIRECT, OFGroupType.INDIRECT,
            Type.FAILOVER, OFGroupType.FF);

    private GroupCodec() {}

    /** @throws UnsupportedOperationException for a group that the lab cannot translate */
    static OFGroupMod write(GroupOperation operation, OFFactory factory, DriverExtensions driver) {
        if (!TYPES.containsKey(operation.groupType())) {
            throw new UnsupportedOperationException("OpenFlow has no " + operation.groupType() + " groups");
        }
        OFGroupMod.Builder mod = factory.buildGroupDelete();
        if (operation.opType() != GroupOperation.Type.DELETE) {
            mod = operation.opType() == GroupOperation.Type.ADD ? factory.buildGroupAdd() : factory.buildGroupModify();
            mod.setBuckets(operation.buckets().buckets().stream()
                    .map(bucket -> write(bucket, factory, driver))
                    .collect(Collectors.toList()));
        }
        return mod.setGroup(OFGroup.of(operation.groupId().id()))
                .setGroupType(TYPES.get(operation.groupType()))
                .build();
    }

    static Group read(OFGroupDescStatsEntry entry, DriverExtensions driver) {
        Type type = TYPES.inverse().get(entry.getGroupType());
        List<GroupBucket> buckets = entry.getBuckets().stream()
                .map(bucket -> read(type, bucket, driver))
                .collect(Collectors.toList());
        return new DefaultGroup(
                new GroupId(entry.getGroup().getGroupNumber()), driver.device, type, new GroupBuckets(buckets));
    }

    private static OFBucket write(GroupBucket bucket, OFFactory factory, DriverExtensions driver) {
        return factory.buildBucket()
                .setActions(ActionCodec.write(bucket.treatment().allInstructions(), factory, driver))
                .setWeight(bucket.type() == Type.SELECT ? bucket.weight() : 0)
                .setWatchPort(bucket.watchPort() == null ? OFPort.ANY : OpenFlowIds.port(bucket.watchPort()))
                .setWatchGroup(
                        bucket.watchGroup() == null
                                ? OFGroup.ANY
                                : OFGroup.of(bucket.watchGroup().id()))
                .build();
    }

    private static GroupBucket read(Type type, OFBucket bucket, DriverExtensions driver) {
        TrafficTreatment.Builder actions = DefaultTrafficTreatment.builder();
        ActionCodec.read(bucket.getActions(), actions, driver);
        switch (type) {
            case ALL:
                return DefaultGroupBucket.createAllGroupBucket(actions.build());
            case SELECT:
                return DefaultGroupBucket.createSelectGroupBucket(actions.build(), (short) bucket.getWeight());
            case INDIRECT:
                return DefaultGroupBucket.createIndirectGroupBucket(actions.build());
            default:
                return DefaultGroupBucket.createFailoverGroupBucket(
                        actions.build(),
                        OpenFlowIds.port(bucket.getWatchPort()),
                        new GroupId(bucket.getWatchGroup().getGroupNumber()));
        }
    }
}
