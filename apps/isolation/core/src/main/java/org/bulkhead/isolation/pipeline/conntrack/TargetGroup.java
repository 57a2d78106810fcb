package org.bulkhead.isolation.pipeline.conntrack;

import java.util.List;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.TargetRange;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;

/**
 * All targets that belong to the same services and have the same next hop. One decision holds for all of them, so a
 * permit needs flows for the group alone, however many prefixes and ports it has.
 */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class TargetGroup {
    /** Stands for the group in a packet's metadata. It stays the same when ports or prefixes are added or removed. */
    public final long id;

    /** Each can be matched by one flow. */
    final List<TargetRange> blocks;

    /** Connections that stand for all those from this source to the group. */
    public FiveTuple firstFrom(IpAddress source) {
        return blocks.get(0).firstFrom(source);
    }

    public IpAddress.Version version() {
        return blocks.get(0).addresses.version();
    }
}
