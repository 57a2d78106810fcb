package org.bulkhead.isolation.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Text;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.json.Addresses;
import org.bulkhead.common.json.Input;
import org.bulkhead.common.json.Listing;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.model.Quarantine;
import org.bulkhead.isolation.policy.PolicyReader;
import org.bulkhead.isolation.policy.PortRange;
import org.onlab.packet.IpAddress;

/** Everything but the policy, JSON in and JSON out, for REST and the shell alike. */
public final class Operations {
    private static final int DEFAULT_SECONDS = 3_600;
    /** The first of the ports that clients choose from. */
    private static final int SOME_SOURCE_PORT = 49_152;

    private final IsolationService isolation;

    public Operations(IsolationService isolation) {
        this.isolation = isolation;
    }

    public ObjectNode grants(Map<String, String> query) {
        return page("grants", isolation.grants(), Views::grant, query, "id address service binding user grantedBy");
    }

    public ObjectNode findGrant(String id) {
        return Views.grant(
                isolation.findGrant(id).orElseThrow(() -> Problem.notFound("id: no grant is " + Text.quoted(id))));
    }

    /** {@code idempotencyKey} is null if the caller sent none. */
    public ObjectNode grant(Input request, String idempotencyKey, Actor actor) {
        request.withFields("address", "service", "seconds");
        IpAddress address = Addresses.address(request.field("address"));
        String service = request.field("service").text();
        int seconds = request.field("seconds").optional(Operations::seconds).orElse(DEFAULT_SECONDS);
        return Views.grant(
                idempotencyKey == null
                        ? isolation.grant(address, service, seconds, Optional.empty(), actor)
                        : isolation.grantOnce(idempotencyKey, address, service, seconds, actor));
    }

    public ObjectNode extend(String id, Input request, Actor actor) {
        return Views.grant(
                isolation.extend(id, seconds(request.withFields("seconds").field("seconds")), actor));
    }

    public ObjectNode revoke(String id, Actor actor) {
        return Views.grant(isolation.revoke(id, actor));
    }

    public ObjectNode connections(Map<String, String> query) {
        String fields = "protocol source sourcePort destination port service basis decidedBy binding path";
        return page("connections", isolation.connections(), Views::connection, query, fields);
    }

    public ObjectNode bindings(Map<String, String> query) {
        return page("bindings", isolation.bindings(), Views::binding, query, "id attachment vlan mac addresses");
    }

    public ObjectNode unbind(String id, Actor actor) {
        return Views.binding(isolation.unbind(id, actor));
    }

    public ObjectNode quarantines(Map<String, String> query) {
        return page("quarantines", isolation.quarantines(), Views::quarantine, query, "mac address by");
    }

    public ObjectNode quarantine(Input request, Actor actor) {
        request.withFields("address", "reason");
        String reason = request.field("reason").optional(Input::text).orElse("");
        return Views.quarantine(isolation.quarantine(Addresses.address(request.field("address")), reason, actor));
    }

    /** Releases the device with this MAC address, or the one that was quarantined under this IP address. */
    public ObjectNode release(String device, Actor actor) {
        Input name = Input.named("device", device);
        if (Addresses.isMac(name)) {
            return Views.quarantine(isolation.release(Addresses.mac(name), actor));
        }
        IpAddress address = Addresses.address(name);
        Quarantine quarantine = isolation.quarantines().stream()
                .filter(each -> each.address.equals(address))
                .findFirst()
                .orElseThrow(() -> Problem.notFound("device: " + address + " is not in quarantine"));
        return Views.quarantine(isolation.release(quarantine.mac, actor));
    }

    public ObjectNode trunks(Map<String, String> query) {
        return page("trunks", isolation.trunks(), Views::trunk, query, "port peer accepted discovered");
    }

    public ObjectNode acceptTrunk(Input request, Actor actor) {
        return Views.trunk(isolation.acceptTrunk(
                Addresses.switchPort(request.withFields("port").field("port")), actor));
    }

    public ObjectNode forgetTrunk(String port, Actor actor) {
        return Views.trunk(isolation.forgetTrunk(Addresses.switchPort(Input.named("port", port)), actor));
    }

    public ObjectNode observations(Map<String, String> query) {
        return page(
                "observations",
                isolation.observations(),
                Views::observation,
                query,
                "protocol source destination port answered");
    }

    public ObjectNode trace(Input request) {
        request.withFields("source", "destination", "protocol", "port", "sourcePort");
        IpAddress source = Addresses.address(request.field("source"));
        IpAddress destination = Addresses.address(request.field("destination"));
        if (source.version() != destination.version()) {
            throw request.field("destination").invalid("must be of the same IP version as the source");
        }
        Protocol protocol = request.field("protocol")
                .optional(name -> name.oneOf(Protocol.class))
                .orElse(Protocol.TCP);
        if (protocol.hasPorts()) {
            int sourcePort =
                    request.field("sourcePort").optional(Operations::port).orElse(SOME_SOURCE_PORT);
            return trace(new Connection(protocol, source, sourcePort, destination, port(request.field("port"))));
        }
        for (String field : List.of("port", "sourcePort")) {
            if (request.field(field).isPresent()) {
                throw request.field(field).invalid("ICMP has no ports");
            }
        }
        return trace(new Connection(protocol, source, 0, destination, 0));
    }

    public ObjectNode verify() {
        return Views.verification(isolation.verify());
    }

    public ObjectNode status() {
        return Views.status(isolation.status());
    }

    private ObjectNode trace(Connection connection) {
        return Views.trace(isolation.trace(connection));
    }

    private static int seconds(Input input) {
        return input.integer(1, PolicyReader.MAX_SECONDS);
    }

    private static int port(Input input) {
        return input.integer(1, PortRange.MAX_PORT);
    }

    private static <T> ObjectNode page(
            String name, List<T> items, Function<T, JsonNode> view, Map<String, String> query, String filters) {
        return new Listing(query, List.of(filters.split(" ")))
                .page(name, items.stream().map(view));
    }
}
