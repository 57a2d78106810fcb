package org.bulkhead.isolation.dot1x.radius;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings.RadiusServer;
import org.bulkhead.runtime.api.RandomSecret;
import org.onosproject.net.ConnectPoint;

/** Asks the first server that answers, and believes only replies that it has signed for the question. */
@RequiredArgsConstructor
public final class RadiusClient {
    private static final int IDENTIFIERS = 256;
    private static final int OPEN_PER_PORT = 16;
    private static final int TRANSMISSIONS = 3;

    /** For this long a silent server is asked last. */
    private static final long DEAD_MILLIS = 30_000;

    private final List<RadiusServer> servers;
    private final long timeoutMillis;
    private final RadiusOutput output;
    private final Map<Integer, AccessQuery> open = new HashMap<>();
    private final Multiset<ConnectPoint> openByPort = HashMultiset.create();
    private final Map<ConnectPoint, Queue<AccessQuery>> waiting = new LinkedHashMap<>();
    private final Map<RadiusServer, Long> heard = new HashMap<>();
    private final Map<RadiusServer, Long> foundSilent = new HashMap<>();
    private int identifier;

    public void ask(AccessQuery query, long now) {
        Queue<AccessQuery> queue = waiting.computeIfAbsent(query.port, any -> new ArrayDeque<>());
        queue.removeIf(earlier -> earlier.cancelled);
        queue.add(query);
        sendWaiting(now);
    }

    public void onDatagram(InetSocketAddress sender, byte[] bytes, long now) {
        RadiusPacket reply = RadiusPacket.parse(bytes).orElse(null);
        AccessQuery query = reply == null ? null : open.get(reply.identifier());
        if (query == null || !query.server.socket().equals(sender)) {
            output.refuse(sender, "a RADIUS reply to no open request: it is late, replayed or forged");
        } else if (reply.all(RadiusAttribute.MESSAGE_AUTHENTICATOR).isEmpty()) {
            output.refuse(sender, "a RADIUS reply without a Message-Authenticator");
        } else if (!reply.isSigned(query.authenticator, query.server.secret)) {
            output.refuse(
                    sender, "a RADIUS reply with a wrong signature: it is forged or replayed, or the secrets differ");
        } else {
            heard.put(query.server, now);
            foundSilent.remove(query.server);
            close(reply.identifier());
            if (!query.cancelled) {
                query.outcome.onReply(reply, query.server, now);
            }
            sendWaiting(now);
        }
    }

    public void tick(long now) {
        Map.copyOf(open).forEach((id, query) -> {
            if (now - query.firstSent >= timeoutMillis) {
                giveUp(id, query, now);
            } else if (now - query.firstSent >= timeoutMillis * query.timesSent / TRANSMISSIONS) {
                transmit(query);
            }
        });
        sendWaiting(now);
    }

    /** Those that left their last question unanswered. */
    public Stream<RadiusServer> silentServers() {
        return servers.stream().filter(foundSilent::containsKey);
    }

    private void giveUp(int id, AccessQuery query, long now) {
        // A server also drops what it cannot read, which any device can make it do.
        if (heard.getOrDefault(query.server, Long.MIN_VALUE) < query.firstSent) {
            foundSilent.put(query.server, now);
        }
        close(id);
        if (!query.cancelled && query.untried.isEmpty()) {
            query.outcome.onSilence(now);
        } else if (!query.cancelled) {
            send(query, now);
        }
    }

    /** Ports take turns. */
    private void sendWaiting(long now) {
        for (ConnectPoint port : List.copyOf(waiting.keySet())) {
            while (waiting.containsKey(port) && openByPort.count(port) < OPEN_PER_PORT && open.size() < IDENTIFIERS) {
                Queue<AccessQuery> queue = waiting.remove(port);
                AccessQuery query = queue.remove();
                if (!queue.isEmpty()) {
                    waiting.put(port, queue);
                }
                if (!query.cancelled) {
                    query.untried = new ArrayDeque<>(query.pinned.map(List::of).orElseGet(() -> byHealth(now)));
                    send(query, now);
                }
            }
        }
    }

    private List<RadiusServer> byHealth(long now) {
        return servers.stream()
                .sorted(Comparator.comparing(
                        server -> foundSilent.containsKey(server) && now - foundSilent.get(server) < DEAD_MILLIS))
                .collect(Collectors.toList());
    }

    private void send(AccessQuery query, long now) {
        do {
            identifier = (identifier + 1) % IDENTIFIERS;
        } while (open.containsKey(identifier));
        RadiusPacket request = new RadiusPacket(RadiusPacket.ACCESS_REQUEST, identifier);
        query.attributes.accept(request);
        query.server = query.untried.remove();
        query.authenticator = RandomSecret.bytes(RadiusPacket.AUTHENTICATOR_BYTES);
        query.bytes = request.signAsAccessRequest(query.authenticator, query.password, query.server.secret);
        query.firstSent = now;
        query.timesSent = 0;
        open.put(identifier, query);
        openByPort.add(query.port);
        transmit(query);
    }

    private void transmit(AccessQuery query) {
        query.timesSent++;
        output.socket.accept(query.server.socket(), query.bytes);
    }

    private void close(int id) {
        openByPort.remove(open.remove(id).port);
    }
}
