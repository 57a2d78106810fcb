package org.bulkhead.qosprobe.api;

import io.swagger.annotations.ApiModelProperty;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** A registered agent, and where its host is plugged in. */
@RequiredArgsConstructor
public final class ProbeEndpoint {
    public final String name;
    public final boolean online;
    public final boolean busy;
    public final Optional<IpAddress> address;
    public final Optional<MacAddress> mac;

    @ApiModelProperty("Null while ONOS does not know it")
    public final Optional<ConnectPoint> port;
}
