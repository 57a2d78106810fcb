package org.bulkhead.isolation.access;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.AddressLocation;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.ProtocolHelper;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;

/** Turns the policy, the grants and the bindings into permits. */
@RequiredArgsConstructor
public final class PermitIssuer {
    private final EngineContext context;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    /** For a decision that allows the connection, between devices that are known to hold its addresses. */
    public Permit issue(Policy policy, FiveTuple connection, Decision decision, Binding client, Binding server) {
        Permit.Tap tap = tapFor(policy, connection, decision);
        return new Permit(
                connection,
                client,
                server,
                decision,
                tap == Permit.Tap.NONE && isProactive(policy, decision),
                decision.service.flatMap(policy::service).flatMap(service -> service.qosClass),
                tap,
                gatewaysFor(policy, connection, decision));
    }

    /** Between the devices that hold the connection's addresses now. */
    public Optional<Permit> find(Policy policy, FiveTuple connection, long now) {
        return bindings.deviceFor(policy, connection.source)
                .flatMap(client -> bindings.deviceFor(policy, connection.destination)
                        .flatMap(server -> renew(policy, connection, client.id, server.id, now)));
    }

    /** Empty unless the connection is allowed, and these two bindings still hold its addresses. */
    public Optional<Permit> renew(Policy policy, FiveTuple connection, String clientId, String serverId, long now) {
        Optional<Binding> client = holding(policy, clientId, connection.source);
        Optional<Binding> server = holding(policy, serverId, connection.destination);
        if (client.isEmpty() || server.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(evaluator.evaluate(policy, connection, now))
                .filter(Decision::allows)
                .map(decision -> issue(policy, connection, decision, client.get(), server.get()));
    }

    /** Never in audit mode, which is there to see each connection. */
    public boolean isProactive(Policy policy, Decision decision) {
        return decision.decidedBy.isPresent()
                && isProactive(decision.service.flatMap(policy::service).orElseThrow());
    }

    /** The conntrack pipeline is as fast without opening the way back, so it ignores the setting. */
    public boolean isProactive(NetworkService service) {
        return service.proactive && context.settings().pipeline == IsolationSettings.PipelineType.EXACT;
    }

    private Permit.Tap tapFor(Policy policy, FiveTuple connection, Decision decision) {
        // A SIP server calls a phone on the reverse of the phone's own connection.
        ProtocolHelper helper = evaluator
                .helperOf(policy, evaluator.isRelated(connection) ? connection.reverse() : connection, decision)
                .orElse(null);
        if (helper == ProtocolHelper.DNS) {
            return policy.hasHostnames() ? Permit.Tap.REPLIES : Permit.Tap.NONE;
        }
        return helper == null ? Permit.Tap.NONE : Permit.Tap.BOTH_WAYS;
    }

    /** An inspected service has its firewall in place of the router. */
    private List<Station> gatewaysFor(Policy policy, FiveTuple connection, Decision decision) {
        List<IpAddress> addresses = policy.gatewaysBetween(connection.source, connection.destination);
        if (addresses.isEmpty() || decision.inspection != Inspection.NONE) {
            return List.of();
        }
        return addresses.stream()
                .map(address -> bindings.holderOf(address)
                        .filter(router -> !evaluator.isInQuarantine(router))
                        .map(router -> router.station)
                        .orElse(new Station(
                                policy.routerWith(address).orElseThrow().attachment.port,
                                VlanId.NONE,
                                MacAddress.BROADCAST)))
                .collect(Collectors.toList());
    }

    private Optional<Binding> holding(Policy policy, String id, IpAddress address) {
        AddressLocation location = policy.locationOf(address);
        return bindings.find(id)
                .filter(binding -> location.admits(binding.station) && policy.admitsMac(binding.station))
                .filter(binding -> location.router.isPresent() || binding.sources.containsKey(address));
    }
}
