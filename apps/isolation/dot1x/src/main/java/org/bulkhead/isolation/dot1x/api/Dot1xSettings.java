package org.bulkhead.isolation.dot1x.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.annotations.ApiModelProperty;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UntrimmedString;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onosproject.net.ConnectPoint;

/** The RADIUS servers, and the access points that report their users. */
public final class Dot1xSettings implements Validated {
    private static final int MAX_PORT = 65_535;

    /** The most that a RADIUS attribute holds. */
    private static final int MAX_BYTES = 253;

    @Bounds(max = 4)
    @ApiModelProperty("Tried in order. Without any, Bulkhead is no authenticator.")
    public List<RadiusServer> servers = List.of();

    @Bounds(max = 1_000)
    public List<AccessPoint> accessPoints = List.of();

    public String nasIdentifier = "bulkhead";

    @ApiModelProperty("Whether the server makes sure that User-Name is the name whose credentials it checked")
    public boolean trustUserName;

    @ApiModelProperty("Whether to ask the server about a device that does not speak 802.1X")
    public boolean macAuthentication;

    @Bounds(min = 1, max = 7 * 86_400)
    public int reauthenticationSeconds = 3600;

    @Bounds(min = 1, max = 120)
    @ApiModelProperty("How long a server has to answer, before the next is asked")
    public int timeoutSeconds = 5;

    @Bounds(min = 1, max = MAX_PORT)
    public int accountingPort = 1813;

    @Bounds(min = 1, max = MAX_PORT)
    @ApiModelProperty("For the servers' Disconnect and CoA requests")
    public int dynamicAuthorizationPort = 3799;

    /** Somebody with whom Bulkhead shares a secret. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public abstract static class RadiusPeer implements Validated {
        @UntrimmedString
        @JsonProperty(required = true)
        @ApiModelProperty("Never returned")
        public String secret;

        @Override
        public void validate(UserInput sent) {
            if (secret.isEmpty()) {
                throw sent.field("secret").invalid("required");
            }
        }
    }

    public static final class RadiusServer extends RadiusPeer {
        @JsonProperty(required = true)
        public IpAddress address;

        @Bounds(min = 1, max = MAX_PORT)
        public int port = 1812;

        public InetSocketAddress socket() {
            return new InetSocketAddress(address.toInetAddress(), port);
        }
    }

    /** Authenticators that send their accounting here. */
    public static final class AccessPoint extends RadiusPeer {
        @JsonProperty(required = true)
        @ApiModelProperty("An address or a prefix")
        public IpPrefix address;

        @Bounds(min = 1, max = 10_000)
        @ApiModelProperty("The switch ports behind which their clients appear")
        public List<ConnectPoint> ports;
    }

    /** The settings in force, without their secrets. */
    @RequiredArgsConstructor
    public static final class Dot1xInfo {
        public final boolean configured;

        /** Null unless configured. */
        @JsonUnwrapped
        public final Dot1xSettings settings;
    }

    @Override
    public void validate(UserInput sent) {
        if (servers.isEmpty() && accessPoints.isEmpty()) {
            throw sent.field("servers").invalid("at least one is required, unless there are accessPoints");
        }
        if (nasIdentifier.isEmpty() || nasIdentifier.getBytes(UTF_8).length > MAX_BYTES) {
            throw sent.field("nasIdentifier").invalid("needs 1 to " + MAX_BYTES + " bytes");
        }
        if (accountingPort == dynamicAuthorizationPort) {
            throw sent.field("accountingPort").invalid("it must differ from dynamicAuthorizationPort");
        }
    }

    public Set<ConnectPoint> accessPointPorts() {
        return accessPoints.stream().flatMap(each -> each.ports.stream()).collect(Collectors.toSet());
    }

    public Dot1xSettings withoutSecrets() {
        Dot1xSettings shown = Json.decode(Json.encode(this), Dot1xSettings.class);
        Stream.concat(shown.servers.stream(), shown.accessPoints.stream()).forEach(peer -> peer.secret = null);
        return shown;
    }
}
