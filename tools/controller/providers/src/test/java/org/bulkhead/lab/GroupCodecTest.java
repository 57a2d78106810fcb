package org.bulkhead.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.onlab.packet.MacAddress;
import org.onosproject.core.GroupId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.group.DefaultGroupBucket;
import org.onosproject.net.group.Group;
import org.onosproject.net.group.GroupBucket;
import org.onosproject.net.group.GroupBuckets;
import org.onosproject.net.group.GroupOperation;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFGroupMod;
import org.projectfloodlight.openflow.protocol.OFVersion;

class GroupCodecTest {
    private static final OFFactory FACTORY = OFFactories.getFactory(OFVersion.OF_13);
    private static final DriverExtensions NO_DRIVER =
            new DriverExtensions(DeviceId.deviceId("of:0000000000000001"), () -> null);
    private static final GroupId ID = new GroupId(0x7000_0001);

    static Stream<GroupBucket> buckets() {
        TrafficTreatment actions = DefaultTrafficTreatment.builder()
                .setEthSrc(MacAddress.valueOf(7))
                .setOutput(PortNumber.IN_PORT)
                .build();
        return Stream.of(
                DefaultGroupBucket.createAllGroupBucket(actions),
                DefaultGroupBucket.createIndirectGroupBucket(actions),
                DefaultGroupBucket.createSelectGroupBucket(actions, (short) 3),
                DefaultGroupBucket.createFailoverGroupBucket(actions, PortNumber.portNumber(21), new GroupId(2)));
    }

    @ParameterizedTest
    @MethodSource("buckets")
    void aGroupReadsBackExactly(GroupBucket bucket) throws OFParseError {
        GroupOperation add =
                GroupOperation.createAddGroupOperation(ID, bucket.type(), new GroupBuckets(List.of(bucket)));
        OFGroupMod mod = FlowModCodecTest.overTheWire(GroupCodec.write(add, FACTORY, NO_DRIVER));

        Group read = GroupCodec.read(
                FACTORY.buildGroupDescStatsEntry()
                        .setGroup(mod.getGroup())
                        .setGroupType(mod.getGroupType())
                        .setBuckets(mod.getBuckets())
                        .build(),
                NO_DRIVER);

        assertThat(read.id()).isEqualTo(ID);
        assertThat(read.buckets().buckets()).containsExactly(bucket).allMatch(bucket::hasSameParameters);
    }
}
