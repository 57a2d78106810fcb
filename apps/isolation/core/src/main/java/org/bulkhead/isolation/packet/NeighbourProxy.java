package org.bulkhead.isolation.packet;

import com.google.common.collect.EvictingQueue;
import java.util.Optional;
import java.util.Queue;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.QuarantineTerms;
import org.bulkhead.isolation.api.policy.Router;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.NeighbourPairs;
import org.bulkhead.isolation.helper.ConnectionHelpers;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Answers ARP and neighbour discovery, and only for addresses that the sender may reach.  */
@RequiredArgsConstructor
public final class NeighbourProxy {
    /** How long a host waits after its last request before it fails all connections to that address. */
    private static final long REQUEST_LIFETIME_MILLIS = 1_000;

    private static final int MAX_REFUSED = 256;

    private final Queue<Refused> refused = EvictingQueue.create(MAX_REFUSED);

    private final EngineContext context;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final ConnectionTable table;
    private final HostLocator locator;
    private final DenialLog denials;
    private final ConnectionHelpers helpers;
    private final NeighbourPairs pairs;

    void onRequest(Binding requester, Frame request, long now) {
        Policy policy = context.policy();
        IpAddress target = request.destination();
        // Answering a check for duplicates would tell any device which addresses are in use.
        if (request.source().isZero()
                || requester.sources.containsKey(target)
                || policy.locationOf(target).router.isPresent()) {
            return;
        }
        if (answerIfAllowed(requester, request, now)) {
            return;
        }
        if (isOutOfQuarantine(requester, target) && PortalRedirect.answersFor(policy, target)) {
            // The browser must get as far as sending its request. It learns nothing of the real server.
            answer(requester, request, FrameBuilder.CONTROLLER_MAC);
        } else if (!isDhcpServer(policy, requester)) {
            denials.denyNeighbourRequest(requester, request, now);
            refused.add(new Refused(requester, request, now + REQUEST_LIFETIME_MILLIS));
        }
    }

    /**
     * The switches may have carried the request and still send the reply here, as they do for a device that dosguard limits.
     * Returns whether it was passed on.
     */
    boolean onReply(Binding sender, Frame reply) {
        Optional<Binding> asker = bindings.holderOf(reply.destination())
                .filter(peer -> peer.station.mac.equals(reply.destinationMac())
                        && isOutOfQuarantine(sender, reply.destination())
                        && pairs.joins(sender, reply.source(), peer, reply.destination()));
        asker.ifPresent(peer -> context.deliver(reply, peer.station));
        return asker.isPresent();
    }

    /** Answers what has been allowed since it was refused, or a connection made just after a grant would fail. */
    void tick(long now) {
        refused.removeIf(each -> now > each.until
                || bindings.find(each.requester.id)
                        .filter(requester -> requester.station.equals(each.requester.station))
                        .map(requester -> answerIfAllowed(requester, each.request, now))
                        .orElse(true));
    }

    private boolean answerIfAllowed(Binding requester, Frame request, long now) {
        IpAddress target = request.destination();
        if (!mayResolve(requester, target, now)) {
            return false;
        }
        locator.locate(target, requester.station, request, now)
                .ifPresent(owner -> answer(requester, request, owner.station.mac));
        return true;
    }

    private boolean isOutOfQuarantine(Binding requester, IpAddress target) {
        return !evaluator.isInQuarantine(requester) && !evaluator.isInQuarantine(context.policy(), target);
    }

    /** Whether the device may learn the MAC address of the target. */
    public boolean mayResolve(Binding requester, IpAddress target, long now) {
        Policy policy = context.policy();
        if (!isOutOfQuarantine(requester, target)) {
            return evaluator.isInQuarantine(requester)
                    ? QuarantineTerms.spare(policy, target)
                            && !evaluator.isInQuarantine(policy, target)
                            && evaluator.mayReach(policy, requester, target, now)
                    : bindings.holderOf(target).stream()
                            .flatMap(held -> table.between(requester.id, held.id))
                            .findAny()
                            .isPresent();
        }
        if (policy.dhcpServers.contains(target)
                || policy.audit.covers(requester)
                || helpers.expects(requester, target)
                || policy.gatewayOf(target)
                        .filter(requester.sources::containsKey)
                        .isPresent()
                || evaluator.mayReach(policy, requester, target, now)
                || policy.routerWith(target)
                        .filter(router -> answersThrough(policy, router, requester))
                        .isPresent()) {
            return true;
        }
        // A server must find the devices that it answers.
        Optional<Binding> owner = bindings.holderOf(target);
        return owner.isPresent()
                && (isDhcpServer(policy, requester)
                        || table.between(requester.id, owner.get().id).findAny().isPresent()
                        || bindings.mayHaveForgottenConnections(owner.get(), now)
                                && isUsedBy(policy, requester, owner.get(), now));
    }

    private boolean answersThrough(Policy policy, Router router, Binding server) {
        return table.servedBy(server.id)
                .anyMatch(entry -> evaluator.goesThrough(policy, router, server, entry.connection.source));
    }

    private boolean isUsedBy(Policy policy, Binding server, Binding device, long now) {
        return server.addresses().stream().anyMatch(address -> evaluator.mayReach(policy, device, address, now));
    }

    private static boolean isDhcpServer(Policy policy, Binding device) {
        return policy.dhcpServers.stream().anyMatch(device.sources::containsKey);
    }

    private void answer(Binding requester, Frame request, MacAddress mac) {
        boolean router = context.policy().routerWith(request.destination()).isPresent();
        context.emit(requester.station.port, FrameBuilder.neighbourReply(request, mac, router));
    }

    @RequiredArgsConstructor
    private static final class Refused {
        final Binding requester;
        final Frame request;
        final long until;
    }
}
