package org.bulkhead.isolation.engine;

import com.google.common.collect.EvictingQueue;
import java.util.Optional;
import java.util.Queue;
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
    /** How long a host waits after its last question before it fails all connections to that address. */
    private static final long ASKER_PATIENCE_MILLIS = 1_000;

    private static final int MAX_REFUSED = 256;

    private final Queue<Refused> refused = EvictingQueue.create(MAX_REFUSED);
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
        if (answerIfAllowed(asker, question, now)) {
            return;
        }
        if (isFree(asker, wanted) && PortalRedirect.standsInFor(policy, wanted)) {
            // The browser must get as far as sending its request. It learns nothing of the real server.
            answer(asker, question, Frames.CONTROLLER_MAC);
        } else if (!isDhcpServer(policy, asker)) {
            denials.denyQuestion(asker, question, now);
            refused.add(new Refused(asker, question, now + ASKER_PATIENCE_MILLIS));
        }
    }

    /** Answers what has been allowed since it was refused, or a connection made just after a grant would fail. */
    void tick(long now) {
        refused.removeIf(each -> now > each.until
                || parts.bindings
                        .find(each.asker.id)
                        .filter(asker -> asker.station.equals(each.asker.station))
                        .map(asker -> answerIfAllowed(asker, each.question, now))
                        .orElse(true));
    }

    private boolean answerIfAllowed(Binding asker, Frame question, long now) {
        IpAddress wanted = question.destination();
        if (!isFree(asker, wanted) || !mayKnow(parts.context.policy(), asker, question, now)) {
            return false;
        }
        locator.locate(wanted, asker.station, question, now)
                .ifPresent(owner -> answer(asker, question, owner.station.mac));
        return true;
    }

    private boolean isFree(Binding asker, IpAddress wanted) {
        return !judge.isInQuarantine(asker) && !judge.isInQuarantine(parts.context.policy(), wanted);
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

    private static final class Refused {
        final Binding asker;
        final Frame question;
        final long until;

        Refused(Binding asker, Frame question, long until) {
            this.asker = asker;
            this.question = question;
            this.until = until;
        }
    }
}
