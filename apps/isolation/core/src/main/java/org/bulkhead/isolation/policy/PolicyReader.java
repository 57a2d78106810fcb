package org.bulkhead.isolation.policy;

import com.google.common.collect.Sets;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bulkhead.common.json.Addresses;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.model.Inspection;

/** Reads a policy document, entry by entry. How the entries fit together is checked by {@link Policy}. */
public final class PolicyReader {
    /** The longest grant: a year and a day. */
    public static final int MAX_SECONDS = 366 * 86_400;

    static final int VERSION = 1;
    static final int MAX_ENTRIES = 100_000;
    private static final int MAX_ITEMS = 1_000;
    private static final int MAX_PROACTIVE_TARGETS = 32;
    private static final int MAX_CLASSES = 64;
    private static final int MAX_QUEUE = 65_535;
    private static final int MAX_DSCP = 63;
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
    private static final Pattern PORTS = Pattern.compile("([0-9]{1,5})(?:\\.0| *- *([0-9]{1,5}))?");

    private PolicyReader() {}

    static Policy policy(Input document) {
        Input version = document.field("version");
        if (version.isPresent() && version.integer(1, Integer.MAX_VALUE) > VERSION) {
            throw version.invalid("this release reads policies up to version " + VERSION);
        }
        document.withFields(
                "version",
                "networks",
                "services",
                "rules",
                "pins",
                "routers",
                "dhcpServers",
                "auditMode",
                "portal",
                "qosClasses",
                "trunks");
        return new Policy(
                document.field("networks").list(MAX_ENTRIES, Addresses::prefix),
                document.field("services").list(MAX_ENTRIES, PolicyReader::service),
                document.field("rules").list(MAX_ENTRIES, PolicyReader::rule),
                document.field("pins").list(MAX_ENTRIES, PolicyReader::pin),
                document.field("routers").list(MAX_ITEMS, PolicyReader::router),
                document.field("dhcpServers").list(MAX_ITEMS, Addresses::address),
                document.field("auditMode").list(MAX_ENTRIES, Addresses::prefix),
                document.field("portal").optional(PolicyReader::url),
                document.field("qosClasses").list(MAX_CLASSES, PolicyReader::qosClass),
                document.field("trunks").list(MAX_ENTRIES, Addresses::switchPort));
    }

    public static Service service(Input entry) {
        entry.withFields(
                "name",
                "description",
                "addresses",
                "protocols",
                "ports",
                "attachment",
                "vlan",
                "mac",
                "router",
                "groups",
                "approvers",
                "maxSeconds",
                "inspection",
                "proactive",
                "qosClass");
        List<Protocol> protocols =
                entry.field("protocols").nonEmptyList(MAX_ITEMS, protocol -> protocol.oneOf(Protocol.class));
        List<PortRange> ports = entry.field("ports").list(MAX_ITEMS, PolicyReader::ports);
        if (protocols.contains(Protocol.ICMP) && !ports.isEmpty()) {
            throw entry.field("ports").invalid("ICMP has no ports; make it a service of its own");
        }
        if (protocols.stream().anyMatch(Protocol::hasPorts) && ports.isEmpty()) {
            throw entry.field("ports").invalid("TCP and UDP need ports; write \"1-65535\" for all");
        }
        boolean attached = entry.field("attachment").isPresent()
                || entry.field("vlan").isPresent()
                || entry.field("mac").isPresent();
        if (attached && entry.field("router").isPresent()) {
            throw entry.field("router").invalid("a service is either behind a router or attached, not both");
        }
        Service service = new Service(
                name(entry.field("name")),
                description(entry),
                entry.field("addresses").nonEmptyList(MAX_ITEMS, Addresses::prefix),
                Sets.immutableEnumSet(protocols),
                ports,
                attached ? Optional.of(attachment(entry)) : Optional.empty(),
                entry.field("router").optional(PolicyReader::name),
                entry.field("groups").list(MAX_ITEMS, PolicyReader::group),
                entry.field("approvers").optional(PolicyReader::group),
                entry.field("maxSeconds")
                        .optional(seconds -> seconds.integer(1, MAX_SECONDS))
                        .orElse(Service.DEFAULT_MAX_SECONDS),
                entry.field("inspection")
                        .optional(level -> level.oneOf(Inspection.class))
                        .orElse(Inspection.NONE),
                entry.field("proactive").optional(Input::bool).orElse(false),
                entry.field("qosClass").optional(PolicyReader::name));
        if (service.proactive) {
            checkProactive(service, entry.field("proactive"));
        }
        return service;
    }

    private static void checkProactive(Service service, Input field) {
        if (service.inspection != Inspection.NONE) {
            throw field.invalid("an inspected service cannot be proactive");
        }
        long ports = service.ports.stream()
                .mapToLong(range -> range.last - range.first + 1)
                .sum();
        long targets = Math.max(1, ports) * service.protocols.size() * service.addresses.size();
        if (targets > MAX_PROACTIVE_TARGETS || !service.addresses.stream().allMatch(Addresses::isSingle)) {
            throw field.invalid("each address, protocol and port takes rules of its own, so there can be no prefix,"
                    + " and at most " + MAX_PROACTIVE_TARGETS + " combinations");
        }
    }

    private static QosClass qosClass(Input entry) {
        entry.withFields("name", "queue", "dscp", "guaranteedKbps", "limitKbps");
        QosClass qos = new QosClass(
                name(entry.field("name")),
                orZero(entry.field("queue"), MAX_QUEUE),
                orZero(entry.field("dscp"), MAX_DSCP),
                orZero(entry.field("guaranteedKbps"), Integer.MAX_VALUE),
                orZero(entry.field("limitKbps"), Integer.MAX_VALUE));
        if (qos.guaranteedKbps > 0 && qos.queue == 0) {
            throw entry.field("queue")
                    .invalid("a guarantee needs a queue other than 0, which all other traffic shares");
        }
        if (qos.limitKbps > 0 && qos.limitKbps < qos.guaranteedKbps) {
            throw entry.field("limitKbps").invalid(qos.limitKbps + " is below guaranteedKbps");
        }
        return qos;
    }

    private static int orZero(Input input, int max) {
        return input.optional(number -> number.integer(0, max)).orElse(0);
    }

    public static StandingRule rule(Input entry) {
        entry.withFields("name", "description", "from", "service");
        return new StandingRule(
                name(entry.field("name")),
                description(entry),
                entry.field("from").nonEmptyList(MAX_ENTRIES, Addresses::prefix),
                name(entry.field("service")));
    }

    private static Pin pin(Input entry) {
        entry.withFields("addresses", "attachment", "vlan", "mac");
        return new Pin(entry.field("addresses").nonEmptyList(MAX_ITEMS, Addresses::prefix), attachment(entry));
    }

    private static Router router(Input entry) {
        entry.withFields("name", "addresses", "attachment", "vlan", "mac", "prefixes");
        return new Router(
                name(entry.field("name")),
                entry.field("addresses").nonEmptyList(MAX_ITEMS, Addresses::address),
                attachment(entry),
                entry.field("prefixes").list(MAX_ITEMS, Addresses::prefix));
    }

    private static Attachment attachment(Input entry) {
        return new Attachment(
                Addresses.switchPort(entry.field("attachment")),
                Addresses.vlan(entry.field("vlan")),
                entry.field("mac").optional(Addresses::mac));
    }

    private static PortRange ports(Input input) {
        Matcher range = PORTS.matcher(input.text());
        if (range.matches()) {
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (1 <= first && first <= last && last <= PortRange.MAX_PORT) {
                return new PortRange(first, last);
            }
        }
        throw input.isNot("a port from 1 to 65535, or a rising range such as 8000-8010");
    }

    private static String name(Input input) {
        if (!NAME.matcher(input.text()).matches()) {
            throw input.isNot("a name: up to 64 letters, digits, dots, dashes and underscores");
        }
        return input.text();
    }

    private static String group(Input input) {
        if (input.text().isEmpty()) {
            throw input.isNot("a group's name");
        }
        return input.text();
    }

    private static String description(Input entry) {
        return entry.field("description").optional(Input::text).orElse("");
    }

    private static URI url(Input input) {
        String expected = "an http or https URL without a query";
        try {
            URI url = new URI(input.text());
            boolean web = "https".equalsIgnoreCase(url.getScheme()) || "http".equalsIgnoreCase(url.getScheme());
            if (!web
                    || url.getHost() == null
                    || url.getQuery() != null
                    || !url.toASCIIString().equals(input.text())) {
                throw input.isNot(expected);
            }
            return url;
        } catch (URISyntaxException e) {
            throw input.isNot(expected);
        }
    }
}
