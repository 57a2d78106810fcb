package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.Getter;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** A service as the policy spells it. A new field goes here, into {@link NetworkService}, which says what each means, and into {@link CompactService} if every decision reads it. */
@JsonInclude(Include.NON_NULL)
public final class ServiceDocument implements Validated, PolicyDocument.Named {
    private static final int MAX_ITEMS = PolicyDocument.MAX_ITEMS;

    @Getter
    @JsonProperty(required = true)
    public String name;

    @JsonInclude(Include.NON_EMPTY)
    public String description = "";

    @Bounds(max = MAX_ITEMS)
    public List<AddressEntry> addresses = List.of();

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    @JsonPropertyDescription("DNS names behind its router, such as app.example.com or *.example.com")
    public List<String> hostnames = List.of();

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    @JsonPropertyDescription("Makes it a stream that these send to its multicast or broadcast addresses")
    public List<AddressEntry> senders = List.of();

    @Bounds(max = MAX_ITEMS)
    public List<Protocol> protocols = List.of();

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    public List<PortRange> ports = List.of();

    public ConnectPoint attachment;
    public VlanId vlan;
    public MacAddress mac;
    public String router;

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    public List<String> groups = List.of();

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    @JsonFormat(with = JsonFormat.Feature.WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED)
    @JsonPropertyDescription("A member of any of these groups may approve. A reply gives a single one as a string.")
    public List<String> approvers = List.of();

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    @JsonPropertyDescription("Whose members have it from sign-in, with no approval")
    public List<String> standingGroups = List.of();

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    @JsonPropertyDescription("Labels, under which users switch several services on at once")
    public List<String> bundles = List.of();

    @JsonInclude(Include.NON_DEFAULT)
    @JsonPropertyDescription("A user must have shown a second factor to switch it on")
    public boolean secondFactor;

    @Bounds(min = 1, max = Grant.MAX_SECONDS)
    @JsonPropertyDescription("A user must have signed in within this time to switch it on")
    public Integer recentSignInSeconds;

    public Inspection inspection;

    @JsonInclude(Include.NON_DEFAULT)
    public boolean proactive;

    public String qosClass;
    public ProtocolHelper helper;

    @Bounds(min = 1, max = Grant.MAX_SECONDS)
    public int maxSeconds = 8 * 3600;

    @Override
    public void validate(UserInput sent) {
        PolicyDocument.checkNames(sent, "name", "router", "qosClass");
        inspection = inspection == Inspection.NONE ? null : inspection;
        hostnames = sent.field("hostnames").list(MAX_ITEMS, HostnameIndex::canonical);
        if (addresses.isEmpty() && hostnames.isEmpty()) {
            throw sent.field("addresses").invalid("at least one is required");
        }
        settlePorts(sent);
        if (attachment != null || vlan != null || mac != null) {
            if (router != null) {
                throw sent.field("router").invalid("a service is either behind a router or attached, not both");
            }
            sent.field("attachment").required();
        }
        for (String names : List.of("groups", "approvers", "standingGroups")) {
            sent.field(names).list(MAX_ITEMS, ServiceDocument::checkGroup);
        }
        if (bundles.contains("")) {
            throw sent.field("bundles").invalid("a bundle needs a name");
        }
        checkCombinations(sent);
    }

    /** Once one range names its protocol, all do, and {@code protocols} lists theirs too. */
    private void settlePorts(UserInput sent) {
        Set<Protocol> all = new TreeSet<>(protocols);
        List<Protocol> withPorts = all.stream().filter(Protocol::hasPorts).collect(Collectors.toList());
        if (withPorts.isEmpty() && ports.stream().anyMatch(range -> range.protocol == null)) {
            throw all.isEmpty()
                    ? sent.field("protocols").invalid("at least one is required, unless ports are written as tcp/443")
                    : sent.field("ports")
                            .invalid(
                                    protocols.get(0).toString().toUpperCase(Locale.ROOT) + " has no ports in a policy");
        }
        if (ports.stream().anyMatch(range -> range.protocol != null)) {
            ports = ports.stream()
                    .flatMap(
                            range -> range.protocol == null ? withPorts.stream().map(range::onlyFor) : Stream.of(range))
                    .collect(Collectors.toList());
            ports.forEach(range -> all.add(range.protocol));
        }
        if (all.isEmpty()) {
            throw sent.field("protocols").invalid("at least one is required");
        }
        if (withPorts.stream().anyMatch(protocol -> ports.stream().noneMatch(range -> range.isFor(protocol)))) {
            throw sent.field("ports").invalid("TCP and UDP need ports; write \"1-65535\" for all");
        }
        protocols = List.copyOf(all);
    }

    private void checkCombinations(UserInput sent) {
        if (!hostnames.isEmpty() && router == null) {
            throw sent.field("router").invalid("required, since host names open only what is behind a router");
        }
        boolean plain = hostnames.isEmpty() && senders.isEmpty() && helper == null;
        if (proactive && (inspection != null || !plain)) {
            throw sent.field("proactive")
                    .invalid((plain ? "an inspected service" : "a service with hostnames, senders or a helper")
                            + " cannot be proactive");
        }
        if (inspection != null && !plain) {
            throw sent.field("inspection").invalid("a service with hostnames, senders or a helper cannot be inspected");
        }
        if (helper != null && !hostnames.isEmpty()) {
            throw sent.field("helper").invalid("a helper needs addresses, not hostnames");
        }
        if (!senders.isEmpty()
                && (attachment != null || router != null || helper != null || protocols.contains(Protocol.TCP))) {
            throw sent.field("senders").invalid("a stream has no attachment, router or helper, and is not TCP");
        }
    }

    private static UserInput checkGroup(UserInput group) {
        if (group.text().isEmpty()) {
            throw group.isNot("a group's name");
        }
        return group;
    }
}
