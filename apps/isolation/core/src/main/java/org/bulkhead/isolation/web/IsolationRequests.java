package org.bulkhead.isolation.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.PolicyHistory;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.PortRange;
import org.bulkhead.isolation.review.DeviceCsv;
import org.bulkhead.isolation.review.PolicyDiff;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.CsvTable;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** What REST and the shell take, with the defaults. */
public final class IsolationRequests {
    private IsolationRequests() {}

    public static final class NewGrant {
        @JsonProperty(required = true)
        public IpAddress address;

        @JsonProperty(required = true)
        public String service;

        @Bounds(min = 1, max = Grant.MAX_SECONDS)
        public int seconds = 3_600;
        /** The key is null if the caller sent none. */
        public Grant submit(IsolationService isolation, String key, Actor actor) {
            return key == null
                    ? isolation.grant(address, service, seconds, Optional.empty(), actor)
                    : isolation.grantOnce(key, address, service, seconds, actor);
        }
    }

    public static final class Extension {
        @JsonProperty(required = true)
        @Bounds(min = 1, max = Grant.MAX_SECONDS)
        public int seconds;
    }

    public static final class NewQuarantine {
        @JsonProperty(required = true)
        public IpAddress address;

        public String reason = "";
    }

    public static final class TrunkPort {
        @JsonProperty(required = true)
        public ConnectPoint port;
    }

    public static final class AuditMode {
        public List<IpPrefix> auditMode = List.of();
    }

    public static final class DeviceConfirmation {
        @Bounds(min = 1, max = 100_000)
        public List<MacAddress> macs;
    }

    public static final class DeviceImport {
        public String charset = "UTF-8";

        public DeviceImportView submit(IsolationService isolation, InputStream file, Actor actor) {
            DeviceCsv csv = new DeviceCsv(
                    Json.bytes(file, DeviceCsv.MAX_BYTES),
                    CsvTable.charset(charset),
                    isolation.policy(),
                    SwitchNames.IN_ONOS);
            isolation.inventory().add(csv.devices, actor);
            return new DeviceImportView(csv.devices.size(), csv.ignoredColumns, PolicyChangeView.first(csv.devices));
        }
    }

    public static final class TraceQuery {
        /** The first of the ports that clients choose from. */
        private static final int SOME_SOURCE_PORT = 49_152;

        @JsonProperty(required = true)
        public IpAddress source;

        @JsonProperty(required = true)
        public IpAddress destination;

        public Protocol protocol = Protocol.TCP;

        @Bounds(min = 1, max = PortRange.MAX_PORT)
        public Integer port;

        @Bounds(min = 1, max = PortRange.MAX_PORT)
        public Integer sourcePort;

        public FiveTuple toTuple() {
            if (source.version() != destination.version()) {
                throw ApiException.invalid("destination", "must be of the same IP version as the source");
            }
            if (protocol.hasPorts() && port == null) {
                throw ApiException.invalid("port", "required");
            }
            if (!protocol.hasPorts() && (port != null || sourcePort != null)) {
                throw ApiException.invalid(
                        port != null ? "port" : "sourcePort",
                        protocol.toString().toUpperCase(Locale.ROOT) + " has no ports");
            }
            return protocol.hasPorts()
                    ? new FiveTuple(
                            protocol, source, sourcePort == null ? SOME_SOURCE_PORT : sourcePort, destination, port)
                    : new FiveTuple(protocol, source, 0, destination, 0);
        }
    }

    public static int revisionNumber(String field, String text) {
        return UserInput.named(field, text).integer(0, Integer.MAX_VALUE);
    }

    /** What a revision changed, from another or, if that is null, from the one before it. */
    public static List<PolicyDiff.Difference> differences(PolicyHistory history, String revision, String since) {
        int number = revisionNumber("number", revision);
        Policy after = history.policyAt(number);
        return PolicyDiff.list(
                history.policyAt(since == null ? Math.max(0, number - 1) : revisionNumber("since", since)), after);
    }

    /** Takes a MAC address, or the IP address under which a device was quarantined. */
    public static MacAddress quarantinedDevice(IsolationService isolation, String device) {
        UserInput name = UserInput.named("device", device);
        if (Addresses.isMac(name)) {
            return Addresses.mac(name);
        }
        IpAddress address = Addresses.address(name);
        return isolation.quarantines().stream()
                .filter(each -> each.address.equals(address))
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("device: " + address + " is not in quarantine"))
                .mac;
    }
}
