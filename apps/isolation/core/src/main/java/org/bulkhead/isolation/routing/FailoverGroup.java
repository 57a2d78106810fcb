package org.bulkhead.isolation.routing;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Hop;
import org.onlab.packet.MacAddress;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.group.DefaultGroupBucket;
import org.onosproject.net.group.DefaultGroupDescription;
import org.onosproject.net.group.DefaultGroupKey;
import org.onosproject.net.group.GroupBucket;
import org.onosproject.net.group.GroupBuckets;
import org.onosproject.net.group.GroupDescription;

/**
 * Sends frames out of a trunk, or while that is down out of another, with a mark as their source MAC address. The id
 * holds both ports. So a group never changes, and a flow that names one tells a later run all about it.
 */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class FailoverGroup {
    /** A locally administered prefix, followed by a hash. */
    private static final long MARK_PREFIX = 0x0a49L << Integer.SIZE;

    public static final Criterion ANY_MARK =
            Criteria.matchEthSrcMasked(MacAddress.valueOf(MARK_PREFIX), MacAddress.valueOf(0xffffL << Integer.SIZE));

    private static final int PORT_BITS = 14;
    private static final int MAX_PORT = (1 << PORT_BITS) - 1;
    /** A switch drops what is sent to its input port by number, so a U-turn needs a group of its own. */
    private static final int U_TURN = 1 << 2 * PORT_BITS;
    /** Far above the ids that ONOS hands out. */
    private static final int ID_PREFIX = 0x6000_0000;

    public final DeviceId device;
    public final int id;

    /** Empty if a port's number does not fit into the id. */
    static Optional<FailoverGroup> of(Hop hop, PortNumber backup) {
        long primary = hop.out.port().toLong();
        if (((primary | backup.toLong()) & ~MAX_PORT) != 0) {
            return Optional.empty();
        }
        long id = ID_PREFIX | (backup.equals(hop.in.port()) ? U_TURN : 0) | primary << PORT_BITS | backup.toLong();
        return Optional.of(new FailoverGroup(hop.device(), (int) id));
    }

    /** It stands for the trunk that is down. */
    public MacAddress mark() {
        return MacAddress.valueOf(MARK_PREFIX
                | Hashing.murmur3_32(id >> PORT_BITS & MAX_PORT)
                        .hashUnencodedChars(device.toString())
                        .padToLong());
    }

    public GroupDescription describe(ApplicationId app) {
        PortNumber primary = PortNumber.portNumber(id >> PORT_BITS & MAX_PORT);
        PortNumber backup = PortNumber.portNumber(id & MAX_PORT);
        GroupBuckets buckets = new GroupBuckets(List.of(
                bucket(primary, DefaultTrafficTreatment.builder().setOutput(primary)),
                bucket(
                        backup,
                        DefaultTrafficTreatment.builder()
                                .setEthSrc(mark())
                                .setOutput((id & U_TURN) == 0 ? backup : PortNumber.IN_PORT))));
        return new DefaultGroupDescription(
                device, GroupDescription.Type.FAILOVER, buckets, new DefaultGroupKey(Ints.toByteArray(id)), id, app);
    }

    private static GroupBucket bucket(PortNumber watched, TrafficTreatment.Builder actions) {
        return DefaultGroupBucket.createFailoverGroupBucket(actions.build(), watched, null);
    }
}
