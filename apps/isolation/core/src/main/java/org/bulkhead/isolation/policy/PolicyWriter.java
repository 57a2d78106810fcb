package org.bulkhead.isolation.policy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Lists;
import java.util.List;
import org.bulkhead.common.json.Addresses;
import org.bulkhead.common.json.Json;
import org.bulkhead.isolation.model.Inspection;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.VlanId;

/** Writes a policy in its one canonical spelling. */
public final class PolicyWriter {
    private PolicyWriter() {}

    static ObjectNode policy(Policy policy) {
        ObjectNode json = Json.object().put("version", PolicyReader.VERSION);
        json.set("networks", prefixes(policy.networks));
        json.set("services", Json.array(policy.services, PolicyWriter::service));
        json.set("rules", Json.array(policy.rules, PolicyWriter::rule));
        json.set("pins", Json.array(policy.pins, PolicyWriter::pin));
        json.set("routers", Json.array(policy.routers, PolicyWriter::router));
        json.set("dhcpServers", Json.strings(policy.dhcpServers));
        json.set("auditMode", prefixes(policy.auditMode));
        policy.portal.ifPresent(url -> json.put("portal", url.toString()));
        if (!policy.trunks.isEmpty()) {
            json.set("trunks", Json.strings(policy.trunks));
        }
        if (!policy.qosClasses.isEmpty()) {
            json.set("qosClasses", Json.array(policy.qosClasses, PolicyWriter::qosClass));
        }
        return json;
    }

    public static ObjectNode service(Service service) {
        ObjectNode json = named(service.name, service.description);
        json.set("addresses", prefixes(service.addresses));
        json.set("protocols", Json.strings(service.protocols));
        if (!service.ports.isEmpty()) {
            json.set(
                    "ports",
                    Json.array(
                            service.ports,
                            range -> range.first == range.last
                                    ? IntNode.valueOf(range.first)
                                    : TextNode.valueOf(range.toString())));
        }
        service.attachment.ifPresent(attachment -> attach(json, attachment));
        service.router.ifPresent(router -> json.put("router", router));
        if (!service.groups.isEmpty()) {
            json.set("groups", Json.strings(service.groups));
        }
        service.approvers.ifPresent(group -> json.put("approvers", group));
        if (service.inspection != Inspection.NONE) {
            json.put("inspection", service.inspection.toString());
        }
        if (service.proactive) {
            json.put("proactive", true);
        }
        service.qosClass.ifPresent(name -> json.put("qosClass", name));
        return json.put("maxSeconds", service.maxSeconds);
    }

    public static ObjectNode rule(StandingRule rule) {
        ObjectNode json = named(rule.name, rule.description);
        json.set("from", prefixes(rule.from));
        return json.put("service", rule.service);
    }

    public static ArrayNode prefixes(List<IpPrefix> prefixes) {
        return Json.strings(Lists.transform(prefixes, Addresses::format));
    }

    static ObjectNode attach(ObjectNode json, Attachment attachment) {
        json.put("attachment", attachment.port.toString());
        if (!attachment.vlan.equals(VlanId.NONE)) {
            json.put("vlan", attachment.vlan.toShort());
        }
        attachment.mac.ifPresent(mac -> json.put("mac", Addresses.format(mac)));
        return json;
    }

    private static ObjectNode qosClass(QosClass qos) {
        ObjectNode json = named(qos.name, "").put("queue", qos.queue).put("dscp", qos.dscp);
        if (qos.guaranteedKbps > 0) {
            json.put("guaranteedKbps", qos.guaranteedKbps);
        }
        return qos.limitKbps > 0 ? json.put("limitKbps", qos.limitKbps) : json;
    }

    private static ObjectNode pin(Pin pin) {
        return attach(Json.object().set("addresses", prefixes(pin.addresses)), pin.attachment);
    }

    private static ObjectNode router(Router router) {
        ObjectNode json = named(router.name, "");
        json.set("addresses", Json.strings(router.addresses));
        return attach(json, router.attachment).set("prefixes", prefixes(router.prefixes));
    }

    private static ObjectNode named(String name, String description) {
        ObjectNode json = Json.object().put("name", name);
        return description.isEmpty() ? json : json.put("description", description);
    }
}
