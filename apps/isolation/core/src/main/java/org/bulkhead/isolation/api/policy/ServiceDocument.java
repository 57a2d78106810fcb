package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.EnumSet;
import java.util.List;
import lombok.Getter;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** A service as the policy spells it. A new field goes here, into {@link NetworkService}, which says what each means, and into {@link CompactService} if every decision reads it. */
@JsonInclude(Include.NON_NULL)
public final class ServiceDocument implements Validated, PolicyDocument.Named {
    private static final int MAX_ITEMS = PolicyDocument.MAX_ITEMS;
    private static final int MAX_PROACTIVE_TARGETS = 32;

    @Getter
    @JsonProperty(required = true)
    public String name;

    @JsonInclude(Include.NON_EMPTY)
    public String description = "";

    @Bounds(min = 1, max = MAX_ITEMS)
    public List<IpPrefix> addresses;

    @Bounds(min = 1, max = MAX_ITEMS)
    public List<Protocol> protocols;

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

    public String approvers;
    public Inspection inspection;

    @JsonInclude(Include.NON_DEFAULT)
    public boolean proactive;

    public String qosClass;

    @Bounds(min = 1, max = Grant.MAX_SECONDS)
    public int maxSeconds = 8 * 3600;

    @Override
    public void validate(UserInput sent) {
        PolicyDocument.checkNames(sent, "name", "router", "qosClass");
        protocols = List.copyOf(EnumSet.copyOf(protocols));
        inspection = inspection == Inspection.NONE ? null : inspection;
        if (protocols.contains(Protocol.ICMP) && !ports.isEmpty()) {
            throw sent.field("ports").invalid("ICMP has no ports; make it a service of its own");
        }
        if (protocols.stream().anyMatch(Protocol::hasPorts) && ports.isEmpty()) {
            throw sent.field("ports").invalid("TCP and UDP need ports; write \"1-65535\" for all");
        }
        if (attachment != null || vlan != null || mac != null) {
            if (router != null) {
                throw sent.field("router").invalid("a service is either behind a router or attached, not both");
            }
            sent.field("attachment").required();
        }
        sent.field("groups").list(MAX_ITEMS, ServiceDocument::checkGroup);
        sent.field("approvers").optional(ServiceDocument::checkGroup);
        if (proactive) {
            checkProactive(sent.field("proactive"));
        }
    }

    static boolean hasFewTargets(List<IpPrefix> addresses, int protocols, List<PortRange> ports) {
        long portCount =
                ports.stream().mapToLong(range -> range.last - range.first + 1).sum();
        return Math.max(1, portCount) * protocols * addresses.size() <= MAX_PROACTIVE_TARGETS
                && addresses.stream().allMatch(Addresses::isSingle);
    }

    private static UserInput checkGroup(UserInput group) {
        if (group.text().isEmpty()) {
            throw group.isNot("a group's name");
        }
        return group;
    }

    private void checkProactive(UserInput field) {
        if (inspection != null) {
            throw field.invalid("an inspected service cannot be proactive");
        }
        if (!hasFewTargets(addresses, protocols.size(), ports)) {
            throw field.invalid("each address, protocol and port takes rules of its own, so there can be no prefix,"
                    + " and at most " + MAX_PROACTIVE_TARGETS + " combinations");
        }
    }
}
