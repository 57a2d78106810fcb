package org.bulkhead.isolation.engine;

import java.util.Optional;
import java.util.stream.Stream;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.common.packet.Protocol;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Inspection;
import org.bulkhead.isolation.model.Passage;
import org.bulkhead.isolation.model.Verdict;
import org.onosproject.net.ConnectPoint;

/** Decides what becomes of a TCP, UDP or ICMP packet that no rule matched. */
final class Forwarder {
    private final Parts parts;
    private final Context context;
    private final ConnectionTable table;
    private final Planner planner;
    private final Paths paths;
    private final Locator locator;
    private final Denials denials;
    private final PortalRedirect redirect;

    Forwarder(Parts parts, Planner planner, Paths paths, Locator locator, Denials denials) {
        this.parts = parts;
        this.context = parts.context;
        this.table = parts.connections;
        this.planner = planner;
        this.paths = paths;
        this.locator = locator;
        this.denials = denials;
        this.redirect = new PortalRedirect(context);
    }

    /** A packet from an access port, whose sender holds its source address. */
    void onPacket(Binding sender, Frame frame, long now) {
        Optional<Tracked> known = table.carrying(frame);
        if (known.isPresent() && sender.id.equals(endOf(known.get(), frame.connection()))) {
            resume(known.get(), frame, now);
        } else if (frame.kind() == Frame.Kind.ECHO_REPLY) {
            denials.denyOther(sender, frame, "it answers no ping");
        } else if (!remind(sender, frame, now)) {
            open(sender, frame, now);
        }
    }

    /** A packet that got part of its way, and then found a rule missing. */
    void onStray(ConnectPoint port, Frame frame, long now) {
        // A packet of a connection that has just got a bypass may still be on its way through the firewall.
        Stream<Tracked> candidates = table.carrying(frame).stream()
                .flatMap(tracked -> tracked.passage == Passage.BYPASS
                        ? Stream.concat(Stream.of(tracked), table.find(tracked.connection.fromAnyPort()).stream())
                        : Stream.of(tracked));
        candidates
                .filter(tracked -> tracked.hopAt(port, frame).isPresent())
                .findFirst()
                .ifPresent(tracked ->
                        paths.carry(tracked, frame, tracked.hopAt(port, frame).getAsInt(), now));
    }

    /**
     * Passes an ICMP error to the sender of the packet that it quotes. It must come from where that packet went, but
     * may bear the address of any router on the way.
     */
    void onError(Binding sender, Frame error, long now) {
        Connection quoted = error.connection();
        Optional<Tracked> there = error.quotesEchoReply() ? Optional.empty() : table.covering(quoted);
        boolean mayQuoteReply = quoted.protocol != Protocol.ICMP || error.quotesEchoReply();
        there.or(() -> mayQuoteReply ? table.covering(quoted.reverse()) : Optional.empty())
                .filter(tracked -> sender.id.equals(endOf(tracked, quoted.reverse())))
                .filter(tracked ->
                        planner.review(context.policy(), tracked, now).isPresent())
                .flatMap(tracked -> parts.bindings.find(endOf(tracked, quoted)))
                .ifPresentOrElse(
                        receiver -> context.deliver(error, receiver.station),
                        () -> denials.denyOther(
                                sender, error, "it is an ICMP error about no connection of its sender's"));
    }

    private void open(Binding client, Frame frame, long now) {
        Connection connection = frame.connection();
        Verdict verdict = parts.judge.judge(context.policy(), connection, now);
        if (!verdict.allows()) {
            if (verdict.basis == Verdict.Basis.QUARANTINE || !redirect.answer(client.station, frame)) {
                denials.denyConnection(client, frame, verdict, now);
            }
            return;
        }
        Optional<Binding> server = locator.locate(connection.destination, client.station, frame, now);
        if (server.isEmpty() || server.get().id.equals(client.id)) {
            return;
        }
        // An earlier connection with these ports, from either end, would have the same rules.
        table.find(connection).ifPresent(paths::end);
        table.find(connection.fromAnyPort()).ifPresent(paths::end);
        if (connection.protocol != Protocol.ICMP) {
            table.find(connection.reverse()).ifPresent(paths::end);
        }
        if (verdict.basis == Verdict.Basis.AUDIT) {
            denials.wouldDeny(client, frame, verdict);
            // In the middle of a TCP stream there is no telling which end is the service.
            if (connection.protocol != Protocol.TCP || frame.isTcpOpening()) {
                parts.observations.note(connection, now);
            }
        }
        Tracked tracked = planner.draft(connection, verdict, client, server.get(), now);
        if (verdict.basis == Verdict.Basis.AUDIT && mustSeeAnswer(tracked, frame)) {
            paths.carryWithoutRules(tracked, frame, now);
        } else {
            paths.carry(tracked, frame, now);
        }
    }

    private void resume(Tracked tracked, Frame frame, long now) {
        boolean accepts = tracked.connection.protocol != Protocol.TCP
                || frame.hasTcpFlag(Frame.SYN) && frame.hasTcpFlag(Frame.ACK) && !frame.hasTcpFlag(Frame.RST);
        if (!tracked.isFromClient(frame) && accepts) {
            parts.observations.noteAnswer(tracked.connection);
        }
        if (tracked.isDormant() && frame.isTcpOpening() && mustSeeAnswer(tracked, frame)) {
            paths.carryWithoutRules(tracked, frame, now);
        } else {
            paths.carry(tracked, frame, now);
        }
    }

    /** A rule's counter cannot tell a reset from an acceptance, so a target's first answer must come here. */
    private boolean mustSeeAnswer(Tracked tracked, Frame frame) {
        return tracked.passage == Passage.EXACT
                && !frame.isFragment()
                && (tracked.connection.protocol != Protocol.TCP || frame.isTcpOpening())
                && parts.observations.awaitsAnswer(tracked.connection);
    }

    /**
     * After a restart, passes a service's segment on without rules, and the device's answer then restores the path.
     * An inspected service gets its path back at once, since its firewall knows whether there is such a connection.
     */
    private boolean remind(Binding server, Frame segment, long now) {
        if (!segment.hasTcpFlag(Frame.ACK) || segment.hasTcpFlag(Frame.SYN)) {
            return false;
        }
        Connection connection = segment.connection().reverse();
        Optional<Binding> client = parts.deviceFor(connection.source).filter(device -> parts.isRecovering(device, now));
        if (client.isEmpty() || !isPermitted(connection, now) || isPermitted(segment.connection(), now)) {
            return false;
        }
        Verdict verdict = parts.judge.judge(context.policy(), connection, now);
        if (verdict.inspection == Inspection.NONE) {
            context.deliver(segment, client.get().station);
        } else {
            paths.carry(planner.draft(connection, verdict, client.get(), server, now), segment, now);
        }
        return true;
    }

    /** By a grant or a rule. Audit mode would let the segment through anyway. */
    private boolean isPermitted(Connection connection, long now) {
        return parts.judge.judge(context.policy(), connection, now).decidedBy.isPresent();
    }

    /** The binding from which packets with this 5-tuple come. */
    private static String endOf(Tracked tracked, Connection direction) {
        return direction.source.equals(tracked.connection.source) ? tracked.client : tracked.server;
    }
}
