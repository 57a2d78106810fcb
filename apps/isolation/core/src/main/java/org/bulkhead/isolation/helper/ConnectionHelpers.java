package org.bulkhead.isolation.helper;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.DnsAnswerTable;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.access.RelatedConnection;
import org.bulkhead.isolation.access.RelatedConnectionTable;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.ProtocolHelper;
import org.bulkhead.isolation.connection.ConnectionEntry;
import org.bulkhead.isolation.connection.ConnectionManager;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/** Hands each packet of a control connection to its helper, and enters the connections that follow from them. */
public final class ConnectionHelpers {
    private static final long EXPECT_MILLIS = 60_000;
    /** How long a packet waits for the message that announced it, which comes to the controller another way. */
    private static final long OVERTAKE_MILLIS = 100;

    private static final int MAX_WAITING = 256;
    private static final int MAX_PEERS = 65_536;
    private static final int TFTP_READ = 1;
    private static final int TFTP_WRITE = 2;

    private final EngineContext context;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final RelatedConnectionTable related;
    private final DnsAnswerTable answers;
    private final ConnectionTable table;
    private final ConnectionManager connectionManager;
    private final Expectations expectations = new Expectations();
    private final SipCalls calls = new SipCalls(expectations, this::endAll);
    private final Queue<Waiting> waiting = new ArrayDeque<>();
    /** The pairs of addresses that have had a control connection. */
    private final Set<Set<IpAddress>> peers = Collections.newSetFromMap(CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_PEERS)
            .<Set<IpAddress>, Boolean>build()
            .asMap());

    public ConnectionHelpers(
            EngineContext context,
            BindingTable bindings,
            PolicyEvaluator evaluator,
            RelatedConnectionTable related,
            DnsAnswerTable answers,
            ConnectionTable table,
            ConnectionManager connectionManager) {
        this.context = context;
        this.bindings = bindings;
        this.evaluator = evaluator;
        this.related = related;
        this.answers = answers;
        this.table = table;
        this.connectionManager = connectionManager;
    }

    /** Takes any packet whose sender holds its source address. */
    public void read(Frame frame, long now) {
        Policy policy = context.policy();
        if (!policy.hasHelpers() && policy.auditMode.isEmpty()
                || frame.kind() != Frame.Kind.DATA
                || !frame.connection().protocol.hasPorts()
                || frame.payloadLength() == 0) {
            return;
        }
        FiveTuple seen = frame.connection();
        // Both ends of SIP may use its port. Then the client is the one that has a permit, or else the one that began.
        boolean isReply = table.find(seen.reverse()).isPresent();
        Map<FiveTuple, Decision> ways = Maps.toMap(
                isReply ? List.of(seen.reverse(), seen) : List.of(seen, seen.reverse()),
                way -> evaluator.evaluate(policy, way, now));
        ways.keySet().stream()
                .filter(way -> !evaluator.isRelated(way)
                        && evaluator.helperOf(policy, way, ways.get(way)).isPresent())
                .min(Comparator.comparing(way -> ways.get(way).decidedBy.isEmpty()))
                .ifPresent(control -> read(
                        evaluator.helperOf(policy, control, ways.get(control)).orElseThrow(), control, frame, now));
    }

    /** For a new connection. Returns whether something has announced it. */
    public boolean admit(FiveTuple connection, long now) {
        Optional<FiveTuple> control = expectations.take(connection, now);
        Optional<String> hostname = control.isPresent() || !context.policy().hasHostnames()
                ? Optional.empty()
                : evaluator.allowingHostname(context.policy(), connection, now);
        if (control.isPresent() || hostname.isPresent()) {
            related.add(new RelatedConnection(connection, control, hostname), now);
        }
        return evaluator.isRelated(connection);
    }

    /** If the announcement of this first packet may be on its way, runs the task when it has come or is overdue. */
    public boolean awaitAnnouncement(Binding sender, Frame frame, LongConsumer task, long now) {
        FiveTuple connection = frame.connection();
        boolean opens = connection.protocol != Protocol.TCP || frame.isTcpOpening();
        return opens
                && waiting.size() < MAX_WAITING
                && mayBeAnnounced(sender, connection, now)
                && waiting.add(new Waiting(connection, task, now + OVERTAKE_MILLIS));
    }

    /** Whether the device is expected to connect to the address, and so must be able to find it. */
    public boolean expects(Binding device, IpAddress target) {
        return device.addresses().stream().anyMatch(own -> expectations.exists(own, target));
    }

    public void tick(long now) {
        while (!waiting.isEmpty() && waiting.peek().until <= now) {
            waiting.remove().task.accept(now);
        }
    }

    /** Call about once a second. */
    public void sweep() {
        related.save(
                each -> each.control.isPresent()
                        || table.find(each.connection)
                                .filter(entry -> entry.longLived)
                                .isPresent(),
                connection -> table.find(connection)
                        .filter(entry -> !entry.isDormant())
                        .isPresent());
    }

    public void forgetOld(long now) {
        expectations.expire(now);
        answers.expire(now);
        related.retain(connection -> table.find(connection).isPresent(), now);
    }

    private void read(ProtocolHelper helper, FiveTuple control, Frame frame, long now) {
        boolean fromClient = frame.connection().equals(control);
        if (helper == ProtocolHelper.DNS) {
            if (!fromClient && context.policy().hasHostnames()) {
                readDns(frame, now);
            }
        } else {
            peers.add(ImmutableSet.of(control.source, control.destination));
            readControl(helper, control, fromClient, frame.payload(), now);
        }
        List<Waiting> announced =
                waiting.stream().filter(each -> admit(each.connection, now)).collect(Collectors.toList());
        waiting.removeAll(announced);
        announced.forEach(each -> each.task.accept(now));
    }

    private void readDns(Frame response, long now) {
        bindings.deviceFor(context.policy(), response.destination()).stream()
                .flatMap(device -> DnsMessages.answersIn(response, device.id, now).stream())
                .filter(answer ->
                        !context.policy().servicesNamed(answer.hostname).isEmpty())
                .forEach(answers::add);
    }

    private void readControl(ProtocolHelper helper, FiveTuple control, boolean fromClient, byte[] payload, long now) {
        String text = new String(payload, StandardCharsets.ISO_8859_1);
        if (helper == ProtocolHelper.SIP) {
            List<NetworkService> services = context.policy().servicesFor(control);
            Predicate<IpAddress> isServer = address -> address.equals(control.destination)
                    || services.stream()
                            .anyMatch(service -> service.helper.isPresent()
                                    && context.policy().servicesAt(address).contains(service));
            SipMessage.parse(text).ifPresent(message -> calls.onMessage(control, fromClient, message, isServer, now));
        } else if (helper == ProtocolHelper.FTP && control.protocol == Protocol.TCP) {
            FiveTuple way = fromClient ? control.reverse() : control;
            (fromClient ? FtpMessages.activePorts(text, control.source) : FtpMessages.passivePorts(text))
                    .forEach(port -> expectations.add(
                            Expectations.target(Protocol.TCP, way.source, way.destination, port),
                            control,
                            1,
                            now + EXPECT_MILLIS));
        } else if (helper == ProtocolHelper.TFTP
                && fromClient
                && control.protocol == Protocol.UDP
                && payload.length > 2
                && payload[0] == 0
                && (payload[1] == TFTP_READ || payload[1] == TFTP_WRITE)) {
            expectations.add(control.reverse().fromAnyPort(), control, 1, now + EXPECT_MILLIS);
        }
    }

    private boolean mayBeAnnounced(Binding sender, FiveTuple connection, long now) {
        Policy policy = context.policy();
        if (peers.contains(ImmutableSet.of(connection.source, connection.destination))
                && connection.destinationPort >= Expectations.FIRST_PORT) {
            return true;
        }
        if (policy.hasHelpers()
                && policy.servicesAt(connection.source).stream()
                        .anyMatch(service -> service.helper.equals(Optional.of(ProtocolHelper.TFTP)))) {
            return true;
        }
        return policy.hasHostnames()
                && evaluator
                        .entitlements(policy, sender, now)
                        .anyMatch(service -> !service.hostnames.isEmpty()
                                && service.isAt(policy.locationOf(connection.destination))
                                && service.accepts(connection.protocol, connection.destinationPort));
    }

    private void endAll(Set<FiveTuple> targets) {
        for (FiveTuple target : targets) {
            Optional<Binding> from = bindings.deviceFor(context.policy(), target.source);
            Optional<Binding> to = bindings.deviceFor(context.policy(), target.destination);
            List<ConnectionEntry> opened = from.stream()
                    .flatMap(one -> to.stream().flatMap(other -> table.between(one.id, other.id)))
                    .filter(entry ->
                            entry.connection.fromAnyPort().equals(target) && evaluator.isRelated(entry.connection))
                    .collect(Collectors.toList());
            for (ConnectionEntry entry : opened) {
                related.remove(entry.connection);
                connectionManager.end(entry);
            }
        }
    }

    @RequiredArgsConstructor
    private static final class Waiting {
        final FiveTuple connection;
        final LongConsumer task;
        final long until;
    }
}
