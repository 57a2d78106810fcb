package org.bulkhead.isolation.portal.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.BlockedAttempt;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.LiveConnection;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.Service;
import org.bulkhead.isolation.portal.access.AccessRequest;
import org.bulkhead.isolation.portal.access.PortalSession;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.access.UserPermissions;
import org.bulkhead.isolation.portal.admin.PortalAssembly;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.runtime.api.Json;

/** Everything that a user's pages show, as one document. */
final class UserOverview {
    private static final int MAX_CONNECTIONS = 100;
    private static final int MAX_HISTORY = 20;

    private final PortalAssembly portal;
    private final IsolationService isolation;
    private final Policy policy;
    private final PortalUser user;
    private final String here;
    private final List<Grant> grants;

    UserOverview(PortalAssembly portal, SignedInUser caller) {
        this.portal = portal;
        isolation = portal.isolation;
        policy = isolation.policy();
        user = caller.user;
        here = caller.session.binding;
        grants = portal.grants.of(user.name);
    }

    ObjectNode toJson(long now) {
        ObjectNode json = Json.object().put("now", Json.time(now));
        json.set(
                "user",
                user.toJson()
                        .put("displayName", user.label())
                        .put("local", portal.users.isLocal(user.name))
                        .put("approver", policy.services.stream().anyMatch(service -> UserPermissions.approves(user, service))));
        json.set("services", services());
        json.set("devices", devices());
        json.set("blocked", Json.array(isolation.blockedAttemptsOf(here), this::attempt));
        json.set("approvals", approvals());
        return json;
    }

    private ArrayNode services() {
        Map<String, AccessRequest> latest = new HashMap<>();
        portal.requests
                .matching(request -> request.user.equals(user.name) && request.binding.equals(here))
                .forEach(request -> latest.putIfAbsent(request.service, request));
        List<Grant> onDevice = isolation.grantsOf(here);
        List<Service> usable = policy.services.stream()
                .filter(service -> UserPermissions.mayUse(user, service))
                .collect(Collectors.toList());
        return Json.array(usable, service -> {
            ObjectNode json = Json.object()
                    .put("name", service.name)
                    .put("description", service.description)
                    .put("maxSeconds", service.maxSeconds)
                    .put("approvers", service.approvers.orElse(null));
            // With somebody else's grant on the device, switching one's own off would not close the service.
            onDevice.stream()
                    .filter(grant -> grant.service.equals(service.name))
                    .sorted(Comparator.comparingLong(grant -> grant.expires))
                    .forEach(grant ->
                            json.set(grant.user.equals(Optional.of(user.name)) ? "grant" : "otherGrant", grant(grant)));
            Optional.ofNullable(latest.get(service.name)).ifPresent(request -> json.set("request", request.toJson()));
            return json;
        });
    }

    private ArrayNode devices() {
        Map<String, Optional<PortalSession>> devices = new LinkedHashMap<>();
        List<PortalSession> sessions = portal.sessions.of(user.name);
        Stream.of(
                        Stream.of(here),
                        sessions.stream().map(session -> session.binding),
                        grants.stream().map(grant -> grant.binding))
                .flatMap(ids -> ids)
                .forEach(id -> devices.put(
                        id,
                        sessions.stream()
                                .filter(session -> session.binding.equals(id))
                                .findFirst()));
        ArrayNode all = Json.object().arrayNode();
        devices.forEach(
                (id, session) -> isolation.findBinding(id).ifPresent(binding -> all.add(device(binding, session))));
        return all;
    }

    private ObjectNode device(Binding binding, Optional<PortalSession> session) {
        List<Grant> own = grants.stream()
                .filter(grant -> grant.binding.equals(binding.id))
                .collect(Collectors.toList());
        Set<String> services = own.stream().map(grant -> grant.service).collect(Collectors.toSet());
        // On a shared device, what else it connects to is not this user's business.
        List<LiveConnection> connections = isolation.connectionsOf(binding.id).stream()
                .filter(live -> live.decision.service.filter(services::contains).isPresent())
                .sorted(Comparator.comparingLong(live -> -live.started))
                .collect(Collectors.toList());
        ObjectNode json = Json.object()
                .put("id", binding.id)
                .put("current", binding.id.equals(here))
                .put("browser", session.map(each -> each.browser).orElse(null))
                .put("signedIn", session.map(each -> Json.time(each.created)).orElse(null))
                .put("mac", Addresses.format(binding.station.mac))
                .put("connectionCount", connections.size());
        json.set("addresses", Json.strings(binding.addresses()));
        json.set("grants", Json.array(own, UserOverview::grant));
        return json.set(
                "connections",
                Json.array(
                        connections.subList(0, Math.min(MAX_CONNECTIONS, connections.size())),
                        live -> Json.object()
                                .put("service", live.decision.service.orElseThrow())
                                .put("target", live.connection.target())
                                .put("sourcePort", live.connection.sourcePort)
                                .put("started", Json.time(live.started))));
    }

    private JsonNode attempt(BlockedAttempt attempt) {
        List<String> usable = attempt.services.stream()
                .filter(name -> policy.service(name)
                        .filter(service -> UserPermissions.mayUse(user, service))
                        .isPresent())
                .collect(Collectors.toList());
        return Json.object()
                .put("target", attempt.target)
                .put("last", Json.time(attempt.last))
                .set("services", Json.strings(usable));
    }

    private ArrayNode approvals() {
        List<AccessRequest> theirs = portal.requests.matching(request -> UserPermissions.mayDecide(user, request, policy));
        Stream<AccessRequest> history = theirs.stream()
                .filter(request -> !request.isPending())
                .sorted(Comparator.comparingLong(request -> -request.changed))
                .limit(MAX_HISTORY);
        return Json.array(
                Stream.concat(theirs.stream().filter(AccessRequest::isPending), history)
                        .collect(Collectors.toList()),
                AccessRequest::toJson);
    }

    private static JsonNode grant(Grant grant) {
        return Json.object().put("id", grant.id).put("service", grant.service).put("expires", Json.time(grant.expires));
    }
}
