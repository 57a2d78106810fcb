package org.bulkhead.isolation.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.bulkhead.common.json.Addresses;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.Hop;
import org.bulkhead.isolation.model.LiveConnection;
import org.bulkhead.isolation.model.Observation;
import org.bulkhead.isolation.model.PolicyChange;
import org.bulkhead.isolation.model.Quarantine;
import org.bulkhead.isolation.model.Route;
import org.bulkhead.isolation.model.Status;
import org.bulkhead.isolation.model.Trace;
import org.bulkhead.isolation.model.TrunkState;
import org.bulkhead.isolation.model.Verdict;
import org.bulkhead.isolation.model.Verification;
import org.onlab.packet.VlanId;
import org.onosproject.net.flow.FlowRule;

/** The model as REST and the shell show it. A field that does not apply is null. */
final class Views {
    /** A change of policy may touch everything. Its counts are exact, but its lists stop here. */
    private static final int LISTED = 1_000;

    private Views() {}

    static ObjectNode grant(Grant grant) {
        return Json.object()
                .put("id", grant.id)
                .put("address", grant.address.toString())
                .put("service", grant.service)
                .put("binding", grant.binding)
                .put("user", grant.user.orElse(null))
                .put("grantedBy", grant.grantedBy)
                .put("created", Json.time(grant.created))
                .put("expires", Json.time(grant.expires));
    }

    static ObjectNode binding(Binding binding) {
        VlanId vlan = binding.station.vlan;
        ObjectNode json = Json.object()
                .put("id", binding.id)
                .put("attachment", binding.station.port.toString())
                .put("vlan", vlan.equals(VlanId.NONE) ? null : (Integer) (int) vlan.toShort())
                .put("mac", binding.station.macText());
        json.set("addresses", Json.strings(binding.addresses()));
        ObjectNode learntFrom = json.putObject("learntFrom");
        binding.sources.forEach((address, source) -> learntFrom.put(address.toString(), source.toString()));
        return json.put("since", Json.time(binding.since));
    }

    static ObjectNode connection(LiveConnection live) {
        ObjectNode json = decided(tuple(live.connection), live.verdict).put("binding", live.binding);
        json.put("passage", live.passage.toString()).put("firewall", firewall(live.route));
        json.set("path", path(live.route.hops));
        return json.put("started", Json.time(live.started))
                .put("lastActive", Json.time(live.lastActive))
                .put("packets", live.packets);
    }

    static ObjectNode trace(Trace trace) {
        ObjectNode json = tuple(trace.connection).put("verdict", trace.verdict.allows() ? "allow" : "deny");
        decided(json, trace.verdict).put("reason", trace.verdict.reason()).put("obstacle", trace.obstacle.orElse(null));
        json.put("firewall", trace.route.map(Views::firewall).orElse(null));
        json.set("warnings", Json.strings(trace.warnings));
        json.set("path", path(trace.route.map(route -> route.hops).orElse(List.of())));
        return json.set("rules", Json.array(trace.rules, Views::rule));
    }

    static ObjectNode quarantine(Quarantine quarantine) {
        return Json.object()
                .put("mac", Addresses.format(quarantine.mac))
                .put("address", quarantine.address.toString())
                .put("reason", quarantine.reason)
                .put("by", quarantine.by)
                .put("since", Json.time(quarantine.since));
    }

    static ObjectNode observation(Observation observation) {
        ObjectNode json = tuple(observation.connection).without("sourcePort");
        return json.put("answered", observation.answered)
                .put("count", observation.count)
                .put("first", Json.time(observation.first))
                .put("last", Json.time(observation.last));
    }

    static ObjectNode change(PolicyChange change, boolean applied) {
        ObjectNode json = Json.object()
                .put("applied", applied)
                .put("etag", change.etag)
                .put("cutCount", change.cut.size())
                .put("endedGrantCount", change.endedGrants.size())
                .put("shortenedGrantCount", change.shortenedGrants.size())
                .put("lapsedRequestCount", change.lapsedRequests.size());
        json.set("cut", Json.array(first(change.cut), Views::connection));
        json.set("endedGrants", Json.array(first(change.endedGrants), Views::grant));
        json.set("shortenedGrants", Json.array(first(change.shortenedGrants), Views::grant));
        json.set(
                "lapsedRequests",
                Json.array(
                        first(change.lapsedRequests),
                        request -> Json.object()
                                .put("id", request.id)
                                .put("user", request.user)
                                .put("service", request.service)
                                .put("reason", request.reason)));
        return json.set("warnings", Json.strings(change.warnings));
    }

    static ObjectNode trunk(TrunkState trunk) {
        return Json.object()
                .put("port", trunk.port.toString())
                .put("peer", trunk.peer.toString())
                .put("accepted", trunk.accepted)
                .put("discovered", trunk.discovered);
    }

    static ObjectNode verification(Verification result) {
        ObjectNode json = Json.object()
                .put("verified", result.violations.isEmpty() && result.unread.isEmpty())
                .put("rules", result.rules)
                .put("deliveries", result.deliveries)
                .put("violationCount", result.violations.size());
        json.set("violations", Json.array(first(result.violations), Views::violation));
        json.set("unverified", Json.strings(first(result.unverified())));
        return json.set("unread", Json.strings(result.unread));
    }

    static ObjectNode status(Status status) {
        ObjectNode json = Json.object();
        status.counts.forEach(json::put);
        ObjectNode settings = json.putObject("settings");
        status.settings.forEach(settings::put);
        status.options.forEach(settings::put);
        json.set(
                "tables",
                Json.array(
                        status.tables,
                        table -> Json.object()
                                .put("switch", table.device.toString())
                                .put("connected", table.connected)
                                .put("rules", table.rules)
                                .put(
                                        "capacity",
                                        table.capacity.isPresent() ? (Integer) table.capacity.getAsInt() : null)));
        return json.set("warnings", Json.strings(status.warnings));
    }

    private static ObjectNode violation(Verification.Violation violation) {
        ObjectNode json = Json.object()
                .put("from", violation.from.toString())
                .put("to", violation.to.map(Object::toString).orElse(null))
                .put("reason", violation.reason);
        violation.packets.forEach(json.putObject("packets")::put);
        return json.set("rules", Json.strings(violation.rules));
    }

    private static ObjectNode tuple(Connection connection) {
        boolean ports = connection.protocol.hasPorts();
        return Json.object()
                .put("protocol", connection.protocol.toString())
                .put("source", connection.source.toString())
                .put(
                        "sourcePort",
                        ports && connection.sourcePort != Connection.ANY_PORT ? (Integer) connection.sourcePort : null)
                .put("destination", connection.destination.toString())
                .put("port", ports ? (Integer) connection.destinationPort : null);
    }

    private static ObjectNode decided(ObjectNode json, Verdict verdict) {
        boolean ends = verdict.allows() && verdict.until != Verdict.FOREVER;
        return json.put("service", verdict.service.orElse(null))
                .put("basis", verdict.basis.toString())
                .put("decidedBy", verdict.decidedBy.orElse(null))
                .put("until", ends ? Json.time(verdict.until) : null);
    }

    private static String firewall(Route route) {
        return route.firewall.map(firewall -> firewall.name).orElse(null);
    }

    private static ArrayNode path(List<Hop> hops) {
        return Json.array(
                hops,
                hop -> Json.object()
                        .put("switch", hop.device().toString())
                        .put("in", hop.in.port().toLong())
                        .put("out", hop.out.port().toLong()));
    }

    private static ObjectNode rule(FlowRule rule) {
        ObjectNode json = Json.object()
                .put("switch", rule.deviceId().toString())
                .put("cookie", "0x" + Long.toHexString(rule.id().value()))
                .put("priority", rule.priority())
                .put("hardTimeout", rule.hardTimeout());
        json.set("match", Json.strings(rule.selector().criteria()));
        return json.set("actions", Json.strings(rule.treatment().allInstructions()));
    }

    private static <T> List<T> first(List<T> items) {
        return items.subList(0, Math.min(items.size(), LISTED));
    }
}
