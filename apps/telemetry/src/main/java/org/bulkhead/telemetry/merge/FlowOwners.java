package org.bulkhead.telemetry.merge;

import java.util.Optional;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** What isolation knows of addresses. Each call must be quick. */
public interface FlowOwners {
    Optional<Binding> holderOf(IpAddress address);

    Optional<String> serviceOf(FiveTuple connection);

    boolean isTrunk(ConnectPoint port);
}
