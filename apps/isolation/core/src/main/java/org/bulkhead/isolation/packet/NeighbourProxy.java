package org.bulkhead.isolation.packet;

import com.google.common.collect.EvictingQueue;
import java.util.Optional;
import java.util.Queue;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.Router;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Answers ARP and neighbour discovery, and only about what the asker may reach. No question is passed on. */
@RequiredArgsConstructor
public final class NeighbourProxy {
    /** How long a host waits after its last question before it fails all connections to that address. */
    private static final long ASKER_PATIENCE_MILLIS = 1_000;

    private static final int MAX_REFUSED = 256;

    private final Queue<Refused> refused = EvictingQueue.create(MAX_REFUSED);

    private final EngineContext context;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final ConnectionTable table;
    private final HostLocator locator;
    private final DenialLog denials;

    void onQuestion(Binding asker, Frame question, long now) {
        Policy policy = context.policy();
        IpAddress wanted = question.destination();
        // Answering a check for duplicates would tell any device which addresses are in use.
        if (question.source().isZero()
                || asker.sources.containsKey(wanted)
                || policy.placeOf(wanted).router.isPresent()) {
            return;
        }
        if (answerIfAllowed(asker, question, now)) {
            return;
        }
        if (isFree(asker, wanted) && PortalRedirect.standsInFor(policy, wanted)) {
            // The browser must get as far as sending its request. It learns nothing of the real server.
            answer(asker, question, FrameBuilder.CONTROLLER_MAC);
        } else if (!isDhcpServer(policy, asker)) {
            denials.denyQuestion(asker, question, now);
            refused.add(new Refused(asker, question, now + ASKER_PATIENCE_MILLIS));
        }
    }

    /** Answers what has been allowed since it was refused, or a connection made just after a grant would fail. */
    void tick(long now) {
        refused.removeIf(each -> now > each.until
                || bindings.find(each.asker.id)
                        .filter(asker -> asker.station.equals(each.asker.station))
                        .map(asker -> answerIfAllowed(asker, each.question, now))
                        .orElse(true));
    }

    private boolean answerIfAllowed(Binding asker, Frame question, long now) {
        IpAddress wanted = question.destination();
        if (!isFree(asker, wanted) || !mayKnow(context.policy(), asker, question, now)) {
            return false;
        }
        locator.locate(wanted, asker.station, question, now)
                .ifPresent(owner -> answer(asker, question, owner.station.mac));
        return true;
    }

    private boolean isFree(Binding asker, IpAddress wanted) {
        return !evaluator.isInQuarantine(asker) && !evaluator.isInQuarantine(context.policy(), wanted);
    }

    private boolean mayKnow(Policy policy, Binding asker, Frame question, long now) {
        IpAddress wanted = question.destination();
        if (policy.dhcpServers.contains(wanted)
                || evaluator.isInAuditMode(policy, asker)
                || evaluator.mayReach(policy, asker, wanted, now)
                || policy.routerWith(wanted)
                        .filter(router -> answersThrough(policy, router, asker))
                        .isPresent()) {
            return true;
        }
        // A server must find the devices that it answers.
        Optional<Binding> owner = bindings.holderOf(wanted);
        return owner.isPresent()
                && (isDhcpServer(policy, asker)
                        || table.between(asker.id, owner.get().id).findAny().isPresent()
                        || bindings.mayHaveForgottenConnections(owner.get(), now)
                                && isUsedBy(policy, asker, owner.get(), now));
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

    private void answer(Binding asker, Frame question, MacAddress mac) {
        boolean router = context.policy().routerWith(question.destination()).isPresent();
        context.emit(asker.station.port, FrameBuilder.neighbourAnswer(question, mac, router));
    }

    @RequiredArgsConstructor
    private static final class Refused {
        final Binding asker;
        final Frame question;
        final long until;
    }
}
