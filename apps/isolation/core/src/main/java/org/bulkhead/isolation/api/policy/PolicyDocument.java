package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.collect.ImmutableMap;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import lombok.Getter;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/**
 * The policy as operators write it and as it is stored, in its one canonical spelling. A new policy field goes here or into
 * an entry's class. The ETag is a hash of this JSON, so a new field must be left out of it while it is not in use. A new list of named entries also goes into {@link #namedLists}.
 */
@JsonInclude(Include.NON_NULL)
public final class PolicyDocument implements Validated {
    static final int VERSION = 1;
    static final int MAX_ENTRIES = 100_000;
    static final int MAX_ITEMS = 1_000;
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    public int version = VERSION;

    @Bounds(max = MAX_ENTRIES)
    public List<IpPrefix> networks = List.of();

    @Bounds(max = MAX_ENTRIES)
    public List<ServiceDocument> services = new ArrayList<>();

    @Bounds(max = MAX_ENTRIES)
    public List<RuleDocument> rules = new ArrayList<>();

    @Bounds(max = MAX_ENTRIES)
    public List<Pin> pins = List.of();

    @Bounds(max = MAX_ITEMS)
    public List<RouterDocument> routers = List.of();

    @Bounds(max = MAX_ITEMS)
    public List<IpAddress> dhcpServers = List.of();

    @Bounds(max = MAX_ENTRIES)
    @JsonPropertyDescription("Sources whose connections are let through and recorded instead of denied")
    public List<IpPrefix> auditMode = List.of();

    @JsonPropertyDescription("Where a denied plain-HTTP request is sent")
    public String portal;

    @Bounds(max = MAX_ENTRIES)
    @JsonInclude(Include.NON_EMPTY)
    @JsonPropertyDescription("The only ports that join switches")
    public List<ConnectPoint> trunks = List.of();

    @Bounds(max = 64)
    @JsonInclude(Include.NON_EMPTY)
    public List<QosClass> qosClasses = List.of();

    @Bounds(max = MAX_ENTRIES)
    @JsonInclude(Include.NON_EMPTY)
    public List<AddressSet> addressSets = List.of();

    @Bounds(max = MAX_ENTRIES)
    @JsonInclude(Include.NON_EMPTY)
    public List<DeviceDocument> devices = new ArrayList<>();

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    public List<DeviceType> deviceTypes = List.of();

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    public List<EthernetRule> ethernetRules = new ArrayList<>();

    public Enforcement enforced;

    public QuarantineTerms quarantine;

    @JsonPropertyDescription("The way from one of the networks to another; router by default")
    public Crossing betweenNetworks;

    @Bounds(max = MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    public List<TestDocument> tests = List.of();

    /** How traffic gets from one of the networks to another. */
    public enum Crossing {
        /** Through the routers that have an address in the two, where there are such. */
        ROUTER,
        DIRECT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Addresses that other entries name as {@code $name}. */
    public static final class AddressSet implements Validated, Named {
        @Getter
        @JsonProperty(required = true)
        public String name;

        @Bounds(max = MAX_ENTRIES)
        public List<IpPrefix> addresses = List.of();

        @Override
        public void validate(UserInput sent) {
            checkNames(sent, "name");
        }
    }
    /** An entry whose name is unique in its list. */
    public interface Named {
        String name();
    }

    /** Reserves addresses, and a MAC address if it names one, for one port. */
    @JsonInclude(Include.NON_NULL)
    public static final class Pin {
        @Bounds(min = 1, max = MAX_ITEMS)
        public List<IpPrefix> addresses;

        @JsonProperty(required = true)
        public ConnectPoint attachment;

        public VlanId vlan;
        public MacAddress mac;

        public Attachment location() {
            return Attachment.of(attachment, vlan, mac);
        }
    }

    /** A gateway on the campus, and the prefixes that lie behind it. */
    @JsonInclude(Include.NON_NULL)
    public static final class RouterDocument implements Validated, Named {
        @Getter
        @JsonProperty(required = true)
        public String name;

        @Bounds(min = 1, max = MAX_ITEMS)
        public List<IpAddress> addresses;

        @JsonProperty(required = true)
        public ConnectPoint attachment;

        public VlanId vlan;
        public MacAddress mac;

        @Bounds(max = MAX_ITEMS)
        public List<IpPrefix> prefixes = List.of();

        @Override
        public void validate(UserInput sent) {
            checkNames(sent, "name");
        }
    }

    @Override
    public void validate(UserInput sent) {
        trunks = List.copyOf(new LinkedHashSet<>(trunks));
        enforced = enforced == null || enforced.isEmpty() ? null : enforced;
        quarantine = quarantine == null || quarantine.isEmpty() ? null : quarantine;
        betweenNetworks = betweenNetworks == Crossing.ROUTER ? null : betweenNetworks;
        if (portal != null && !isPlainUrl(portal)) {
            throw sent.field("portal").isNot("an http or https URL without a query");
        }
    }

    /** By their fields' names. */
    public Map<String, List<? extends Named>> namedLists() {
        return ImmutableMap.<String, List<? extends Named>>builder()
                .put("services", services)
                .put("rules", rules)
                .put("routers", routers)
                .put("qosClasses", qosClasses)
                .put("addressSets", addressSets)
                .put("devices", devices)
                .put("deviceTypes", deviceTypes)
                .put("ethernetRules", ethernetRules)
                .put("tests", tests)
                .build();
    }

    public static boolean isName(String text) {
        return NAME.matcher(text).matches();
    }

    /** Those of the fields that are there. */
    public static void checkNames(UserInput sent, String... fields) {
        for (String field : fields) {
            UserInput name = sent.field(field);
            if (name.isPresent() && !isName(name.text())) {
                throw name.isNot("a name: up to 64 letters, digits, dots, dashes and underscores");
            }
        }
    }

    /** It goes into an HTTP header. */
    private static boolean isPlainUrl(String text) {
        try {
            URI url = new URI(text);
            return String.valueOf(url.getScheme()).matches("(?i)https?")
                    && url.getHost() != null
                    && url.getQuery() == null
                    && url.toASCIIString().equals(text);
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
