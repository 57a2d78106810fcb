package org.bulkhead.isolation.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.bulkhead.common.json.Json;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.IdempotencyRecord;
import org.bulkhead.isolation.model.Observation;
import org.bulkhead.isolation.model.Quarantine;
import org.bulkhead.isolation.model.RuleHolder;
import org.bulkhead.isolation.model.Station;
import org.bulkhead.isolation.model.Trunk;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/**
 * The stored form of each record, apart from the REST API's so that either can grow alone. A change here needs a new
 * {@link #VERSION} and a migration, unless it adds a record or a field whose absence is safe. Times are milliseconds since the epoch.
 */
final class Format {
    static final int VERSION = 1;

    private Format() {}

    static JsonNode write(Binding binding) {
        ObjectNode json = withStation(Json.object().put("id", binding.id), binding.station)
                .put("since", binding.since);
        ObjectNode addresses = json.putObject("addresses");
        binding.sources.forEach((address, source) -> addresses.put(address.toString(), source.name()));
        return json;
    }

    static Binding binding(JsonNode json) {
        Map<IpAddress, Binding.Source> sources = new LinkedHashMap<>();
        json.required("addresses")
                .fields()
                .forEachRemaining(held -> sources.put(
                        IpAddress.valueOf(held.getKey()),
                        Binding.Source.valueOf(held.getValue().asText())));
        return new Binding(text(json, "id"), station(json), sources, number(json, "since"));
    }

    static JsonNode write(Grant grant) {
        return Json.object()
                .put("id", grant.id)
                .put("binding", grant.binding)
                .put("address", grant.address.toString())
                .put("service", grant.service)
                .put("user", grant.user.orElse(null))
                .put("grantedBy", grant.grantedBy)
                .put("created", grant.created)
                .put("expires", grant.expires);
    }

    static Grant grant(JsonNode json) {
        return new Grant(
                text(json, "id"),
                text(json, "binding"),
                address(json, "address"),
                text(json, "service"),
                Optional.ofNullable(json.path("user").textValue()),
                text(json, "grantedBy"),
                number(json, "created"),
                number(json, "expires"));
    }

    static JsonNode write(Quarantine quarantine) {
        return Json.object()
                .put("mac", quarantine.mac.toString())
                .put("address", quarantine.address.toString())
                .put("reason", quarantine.reason)
                .put("by", quarantine.by)
                .put("since", quarantine.since);
    }

    static Quarantine quarantine(JsonNode json) {
        return new Quarantine(
                MacAddress.valueOf(text(json, "mac")),
                address(json, "address"),
                text(json, "reason"),
                text(json, "by"),
                number(json, "since"));
    }

    static JsonNode write(Observation observation) {
        ObjectNode json = Json.object()
                .put("protocol", observation.connection.protocol.name())
                .put("source", observation.connection.source.toString())
                .put("destination", observation.connection.destination.toString())
                .put("port", observation.connection.destinationPort)
                .put("count", observation.count)
                .put("first", observation.first)
                .put("last", observation.last);
        return observation.answered ? json.put("answered", true) : json;
    }

    static Observation observation(JsonNode json) {
        Connection connection = new Connection(
                Protocol.valueOf(text(json, "protocol")),
                address(json, "source"),
                0,
                address(json, "destination"),
                (int) number(json, "port"));
        return new Observation(
                connection,
                number(json, "count"),
                number(json, "first"),
                number(json, "last"),
                json.path("answered").asBoolean());
    }

    static JsonNode write(IdempotencyRecord record) {
        return Json.object()
                .put("grant", record.grant)
                .put("request", record.request)
                .put("ended", record.ended);
    }

    static IdempotencyRecord idempotencyRecord(JsonNode json) {
        return new IdempotencyRecord(text(json, "grant"), text(json, "request"), number(json, "ended"));
    }

    static JsonNode write(RuleHolder holder) {
        return withStation(
                Json.object().put("address", holder.address.toString()).put("binding", holder.binding), holder.station);
    }

    static RuleHolder ruleHolder(JsonNode json) {
        return new RuleHolder(address(json, "address"), text(json, "binding"), station(json));
    }

    static JsonNode write(Trunk trunk) {
        return Json.object()
                .put("one", trunk.one.toString())
                .put("other", trunk.other.toString())
                .put("since", trunk.since);
    }

    static Trunk trunk(JsonNode json) {
        return new Trunk(port(json, "one"), port(json, "other"), number(json, "since"));
    }

    static JsonNode write(IpAddress dhcpServer) {
        return Json.object().put("address", dhcpServer.toString());
    }

    static IpAddress dhcpServer(JsonNode json) {
        return address(json, "address");
    }

    static JsonNode write(String migration) {
        return Json.object().put("name", migration);
    }

    static String migration(JsonNode json) {
        return text(json, "name");
    }

    private static ObjectNode withStation(ObjectNode json, Station station) {
        return json.put("port", station.port.toString())
                .put("vlan", station.vlan.toShort())
                .put("mac", station.macText());
    }

    private static Station station(JsonNode json) {
        return new Station(
                port(json, "port"), VlanId.vlanId((short) number(json, "vlan")), MacAddress.valueOf(text(json, "mac")));
    }

    private static ConnectPoint port(JsonNode json, String field) {
        return ConnectPoint.deviceConnectPoint(text(json, field));
    }

    private static String text(JsonNode json, String field) {
        return json.required(field).asText();
    }

    private static long number(JsonNode json, String field) {
        return json.required(field).asLong();
    }

    private static IpAddress address(JsonNode json, String field) {
        return IpAddress.valueOf(text(json, field));
    }
}
