package org.bulkhead.isolation.web;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.OperatorGrant;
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
import org.bulkhead.runtime.api.SafeText;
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

        @JsonPropertyDescription("Whom it is for; by default the user who last signed in on the device")
        public String user = "";

        public String reason = "";

        /** The key is null if the caller sent none. */
        public Grant submit(IsolationService isolation, String key, Actor actor) {
            return isolation.grant(
                    new OperatorGrant(address, service, seconds, note(user), note(reason), Optional.ofNullable(key)),
                    actor);
        }

        private static Optional<String> note(String text) {
            return Optional.of(SafeText.printable(text)).filter(any -> !text.isEmpty());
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
        @JsonPropertyDescription("An address, or a user who has signed in on one device")
        public String source;

        @JsonProperty(required = true)
        public IpAddress destination;

        public Protocol protocol = Protocol.TCP;

        @Bounds(min = 1, max = PortRange.MAX_PORT)
        public Integer port;

        @Bounds(min = 1, max = PortRange.MAX_PORT)
        public Integer sourcePort;

        public FiveTuple toTuple(IsolationService isolation) {
            IpAddress from = sourceAddress(isolation);
            if (from.version() != destination.version()) {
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
                            protocol, from, sourcePort == null ? SOME_SOURCE_PORT : sourcePort, destination, port)
                    : new FiveTuple(protocol, from, 0, destination, 0);
        }

        private IpAddress sourceAddress(IsolationService isolation) {
            UserInput named = UserInput.named("source", source);
            if (source.contains(":") || source.matches("[0-9./]*")) {
                return Addresses.address(named);
            }
            List<IpAddress> found = isolation.bindings().stream()
                    .filter(device ->
                            device.user().filter(source::equalsIgnoreCase).isPresent())
                    .flatMap(device -> device.addresses().stream()
                            .filter(own -> own.version() == destination.version())
                            .limit(1))
                    .collect(Collectors.toList());
            if (found.size() > 1) {
                throw named.invalid(SafeText.quoted(source) + " has several devices; choose one of " + found);
            }
            return found.stream()
                    .findAny()
                    .orElseThrow(
                            () -> named.isNot("an address, or the user of a device with one like the destination's"));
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
