package org.bulkhead.isolation.engine;

import java.util.Optional;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.common.packet.Frames;
import org.bulkhead.isolation.access.Judge;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.policy.Policy;
import org.bulkhead.isolation.policy.Router;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Answers ARP and neighbour discovery, and only about what the asker may reach. No question is passed on. */
final class Neighbours {
    private final Parts parts;
    private final Judge judge;
    private final Locator locator;
    private final Denials denials;

    Neighbours(Parts parts, Locator locator, Denials denials) {
        this.parts = parts;
        this.judge = parts.judge;
        this.locator = locator;
        this.denials = denials;
    }

    void onQuestion(Binding asker, Frame question, long now) {
        Policy policy = parts.context.policy();
        IpAddress wanted = question.destination();
        // Answering a check for duplicates would tell any device which addresses are in use.
        if (question.source().isZero()
                || asker.sources.containsKey(wanted)
                || policy.placeOf(wanted).router.isPresent()) {
            return;
        }
        boolean free = !judge.isInQuarantine(asker) && !judge.isInQuarantine(policy, wanted);
        if (free && mayKnow(policy, asker, question, now)) {
            locator.locate(wanted, asker.station, question, now)
                    .ifPresent(owner -> answer(asker, question, owner.station.mac));
        } else if (free && PortalRedirect.standsInFor(policy, wanted)) {
            // The browser must get as far as sending its request. It learns nothing of the real server.
            answer(asker, question, Frames.CONTROLLER_MAC);
        } else if (!isDhcpServer(policy, asker)) {
            denials.denyQuestion(asker, question, now);
        }
    }

    private boolean mayKnow(Policy policy, Binding asker, Frame question, long now) {
        IpAddress wanted = question.destination();
        if (policy.dhcpServers.contains(wanted)
                || judge.isInAuditMode(policy, asker)
                || judge.mayReach(policy, asker, wanted, now)
                || policy.routerWith(wanted)
                        .filter(router -> answersThrough(policy, router, asker))
                        .isPresent()) {
            return true;
        }
        // A server must find the devices that it answers.
        Optional<Binding> owner = parts.bindings.holderOf(wanted);
        return owner.isPresent()
                && (isDhcpServer(policy, asker)
                        || parts.connections
                                .between(asker.id, owner.get().id)
                                .findAny()
                                .isPresent()
                        || parts.isRecovering(owner.get(), now) && isUsedBy(policy, asker, owner.get(), now));
    }

    private boolean answersThrough(Policy policy, Router router, Binding server) {
        return parts.connections
                .servedBy(server.id)
                .anyMatch(tracked -> judge.goesThrough(policy, router, server, tracked.connection.source));
    }

    private boolean isUsedBy(Policy policy, Binding server, Binding device, long now) {
        return server.addresses().stream().anyMatch(address -> judge.mayReach(policy, device, address, now));
    }

    private static boolean isDhcpServer(Policy policy, Binding device) {
        return policy.dhcpServers.stream().anyMatch(device.sources::containsKey);
    }

    private void answer(Binding asker, Frame question, MacAddress mac) {
        boolean router =
                parts.context.policy().routerWith(question.destination()).isPresent();
        parts.context.emit(asker.station.port, Frames.neighbourAnswer(question, mac, router));
    }
}
