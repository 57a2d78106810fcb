package org.bulkhead.isolation.dot1x.api;

import io.swagger.annotations.ApiModelProperty;
import java.util.List;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.Builder;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** A device that a RADIUS server has accepted. This is also what is stored. */
@Builder(toBuilder = true)
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Dot1xSession {
    @ApiModelProperty("The Acct-Session-Id that Bulkhead sends")
    public final String id;

    public final LoginMethod method;
    public final String user;

    @ApiModelProperty("Those that the server gave")
    public final List<String> groups;

    public final MacAddress mac;

    @ApiModelProperty("Where Bulkhead is the authenticator")
    public final Optional<ConnectPoint> port;

    public final Optional<String> binding;
    public final Optional<IpAddress> accessPoint;

    @ApiModelProperty("The access point's Acct-Session-Id")
    public final Optional<String> accountingId;

    @Timestamp
    public final long since;

    @Timestamp
    @ApiModelProperty("When the server is next asked")
    public final long nextCheck;

    @Timestamp
    @ApiModelProperty("When it ends, whatever the server says by then")
    public final long until;

    /** Lombok adds the rest. */
    public static final class Dot1xSessionBuilder {
        private Optional<ConnectPoint> port = Optional.empty();
        private Optional<String> binding = Optional.empty();
        private Optional<IpAddress> accessPoint = Optional.empty();
        private Optional<String> accountingId = Optional.empty();
        private long nextCheck = Long.MAX_VALUE;
        private long until = Long.MAX_VALUE;
    }
}
