package org.bulkhead.isolation.packet;

import java.util.Optional;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DenialLog;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.PermitIssuer;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.connection.ConnectionEntry;
import org.bulkhead.isolation.connection.ConnectionManager;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.connection.PathPlanner;
import org.bulkhead.isolation.connection.TrackedConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.helper.ConnectionHelpers;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.identity.HostLocator;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** Decides what becomes of a connection's packet that no rule matched. */
@RequiredArgsConstructor
public final class PacketForwarder {

    private final EngineContext context;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final ObservationTable observations;
    private final ConnectionTable table;
    private final PathPlanner planner;
    private final ConnectionManager connectionManager;
    private final HostLocator locator;
    private final DenialLog denials;
    private final PortalRedirect redirect;
    private final PermitIssuer permits;
    private final TrackedConnectionTable tracked;
    private final ConnectionHelpers helpers;

    /** A packet from an access port, whose sender holds its source address. */
    void onPacket(Binding sender, Frame frame, long now) {
        helpers.read(frame, now);
        Optional<ConnectionEntry> known = table.matching(frame);
        if (known.isPresent() && sender.id.equals(endOf(known.get(), frame.connection()))) {
            if (!known.get().isFromClient(frame)
                    && !frame.isFragment()
                    && tracked.isEnforcedBySwitch(known.get())
                    && !tracked.isEarlyAnswer(frame, now)) {
                denials.denyOther(sender, frame, "it does not fit the state of its TCP connection");
            } else {
                resume(known.get(), frame, now);
            }
        } else if (frame.kind() == Frame.Kind.ECHO_REPLY) {
            denials.denyOther(sender, frame, "it answers no ping");
        } else if (known.isEmpty() && tracked.isEarlyAnswer(frame, now)) {
            tracked.whenCopied(frame.connection().reverse(), () -> onPacket(sender, frame, now));
        } else if (!forwardAfterRestart(sender, frame, now)) {
            open(sender, frame, true, now);
        }
    }

    /** A packet from a trunk, a firewall or a router on the way, which missed a flow in the middle of its path. */
    void onTransitPacket(ConnectPoint port, Frame frame, long now) {
        if (tracked.relay(port, frame)) {
            return;
        }
        // A packet of a connection that has just got a bypass may still be on its way through the firewall.
        Stream<ConnectionEntry> candidates = table.matching(frame).stream()
                .flatMap(entry -> entry.pathType == PathType.BYPASS
                        ? Stream.concat(Stream.of(entry), table.find(entry.connection.fromAnyPort()).stream())
                        : Stream.of(entry));
        candidates
                .filter(entry -> entry.hopAt(port, frame).isPresent())
                .findFirst()
                .ifPresent(entry -> connectionManager.forward(
                        entry, frame, entry.hopAt(port, frame).getAsInt(), now));
    }

    /**
     * Passes an ICMP error to the sender of the packet that it quotes. It must come from where that packet went, but
     * may bear the address of any router on the way. Returns whether it was passed on.
     */
    boolean onError(Binding sender, Frame error, long now) {
        FiveTuple quoted = error.connection();
        Optional<ConnectionEntry> there = error.quotesEchoReply() ? Optional.empty() : table.covering(quoted);
        boolean mayQuoteReply = quoted.protocol != Protocol.ICMP || error.quotesEchoReply();
        Optional<Binding> receiver = there.or(() -> mayQuoteReply ? table.covering(quoted.reverse()) : Optional.empty())
                .filter(entry -> sender.id.equals(endOf(entry, quoted.reverse()))
                        || context.policy().gatewaysBetween(quoted.source, quoted.destination).stream()
                                .anyMatch(sender.sources::containsKey))
                .filter(entry -> connectionManager.review(entry, now).isPresent())
                .flatMap(entry -> bindings.find(endOf(entry, quoted)));
        receiver.ifPresent(device -> context.deliver(error, device.station));
        return receiver.isPresent();
    }

    private void open(Binding client, Frame frame, boolean mayWait, long now) {
        FiveTuple connection = frame.connection();
        boolean related = helpers.admit(connection, now);
        Decision decision = evaluator.evaluate(context.policy(), connection, now);
        if (mayWait
                && !related
                && decision.decidedBy.isEmpty()
                && helpers.awaitAnnouncement(client, frame, time -> openLate(client, frame, time), now)) {
            return;
        }
        if (!decision.allows()) {
            if (decision.basis == Decision.Basis.QUARANTINE || !redirect.answer(client.station, frame)) {
                denials.denyConnection(client, frame, decision, now);
            }
            return;
        }
        if (decision.basis == Decision.Basis.AUDIT && table.revoked.isAnsweredBy(frame, now)) {
            denials.denyOther(client, frame, "it answers a connection that is no longer allowed");
            return;
        }
        Optional<Binding> server = locator.locate(connection.destination, client.station, frame, now);
        if (server.isEmpty() || server.get().id.equals(client.id)) {
            return;
        }
        for (IpAddress gateway : context.policy().gatewaysBetween(connection.source, connection.destination)) {
            if (decision.inspection == Inspection.NONE
                    && locator.locate(gateway, client.station, frame, now).isEmpty()) {
                return;
            }
        }
        // An earlier connection with these ports, from either end, would have the same rules.
        table.find(connection).ifPresent(connectionManager::end);
        table.find(connection.fromAnyPort()).ifPresent(connectionManager::end);
        if (connection.protocol != Protocol.ICMP) {
            table.find(connection.reverse()).ifPresent(connectionManager::end);
        }
        if (related) { // A TFTP server answers in no other way.
            evaluator.controlOf(connection).ifPresent(observations::noteAnswer);
        } else if (decision.basis == Decision.Basis.AUDIT) {
            denials.wouldDeny(client, frame, decision);
            // In the middle of a TCP stream there is no telling which end is the service.
            if (connection.protocol != Protocol.TCP || frame.isTcpOpening()) {
                observations.note(Observation.Kind.CONNECTION, connection, now);
            }
        }
        ConnectionEntry entry =
                planner.draft(permits.issue(context.policy(), connection, decision, client, server.get()), now);
        if (decision.basis == Decision.Basis.AUDIT && mustSeeAnswer(entry, frame)) {
            connectionManager.forwardWithoutFlows(entry, frame, now);
        } else {
            connectionManager.forward(entry, frame, now);
        }
    }

    /** Its sender may have gone meanwhile, and an earlier packet that waited may have opened the connection. */
    private void openLate(Binding client, Frame frame, long now) {
        if (bindings.deviceFor(context.policy(), frame.source())
                .filter(holder -> holder.id.equals(client.id))
                .isPresent()) {
            table.matching(frame)
                    .filter(entry -> client.id.equals(endOf(entry, frame.connection())))
                    .ifPresentOrElse(entry -> resume(entry, frame, now), () -> open(client, frame, false, now));
        }
    }

    private void resume(ConnectionEntry entry, Frame frame, long now) {
        boolean accepts = entry.connection.protocol != Protocol.TCP
                || frame.hasTcpFlag(Frame.SYN) && frame.hasTcpFlag(Frame.ACK) && !frame.hasTcpFlag(Frame.RST);
        if (!entry.isFromClient(frame) && accepts) {
            observations.noteAnswer(entry.connection);
        }
        if (entry.isDormant() && frame.isTcpOpening() && mustSeeAnswer(entry, frame)) {
            connectionManager.forwardWithoutFlows(entry, frame, now);
        } else {
            connectionManager.forward(entry, frame, now);
        }
    }

    /** A rule's counter cannot tell a reset from an acceptance, so a target's first answer must come here. */
    private boolean mustSeeAnswer(ConnectionEntry entry, Frame frame) {
        return entry.pathType == PathType.EXACT
                && planner.isDirect(entry)
                && !frame.isFragment()
                && (entry.connection.protocol != Protocol.TCP || frame.isTcpOpening())
                && observations.awaitsAnswer(entry.connection);
    }

    /**
     * After a restart, passes a service's segment on without rules, and the device's answer then restores the path.
     * An inspected service gets its path back at once, since its firewall knows whether there is such a connection, and so does one beyond a router.
     */
    private boolean forwardAfterRestart(Binding server, Frame segment, long now) {
        if (!segment.hasTcpFlag(Frame.ACK) || segment.hasTcpFlag(Frame.SYN)) {
            return false;
        }
        FiveTuple connection = segment.connection().reverse();
        Optional<Binding> client = bindings.deviceFor(context.policy(), connection.source)
                .filter(device -> bindings.mayHaveForgottenConnections(device, now));
        if (client.isEmpty()
                || tracked.covers(connection)
                || !isPermitted(connection, now)
                || isPermitted(segment.connection(), now)) {
            return false;
        }
        Decision decision = evaluator.evaluate(context.policy(), connection, now);
        if (decision.inspection == Inspection.NONE
                && context.policy()
                        .gatewaysBetween(connection.source, connection.destination)
                        .isEmpty()) {
            context.deliver(segment, client.get().station);
        } else {
            connectionManager.forward(
                    planner.draft(permits.issue(context.policy(), connection, decision, client.get(), server), now),
                    segment,
                    now);
        }
        return true;
    }

    /** By a grant or a rule. Audit mode would let the segment through anyway. */
    private boolean isPermitted(FiveTuple connection, long now) {
        return evaluator.evaluate(context.policy(), connection, now).decidedBy.isPresent();
    }

    /** The binding from which packets with this 5-tuple come. */
    private static String endOf(ConnectionEntry entry, FiveTuple direction) {
        return direction.source.equals(entry.connection.source) ? entry.client : entry.server;
    }
}
