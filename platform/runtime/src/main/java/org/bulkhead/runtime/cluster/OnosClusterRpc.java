package org.bulkhead.runtime.cluster;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.crypto.RpcCipher;
import org.onlab.util.Tools;
import org.onosproject.cluster.ClusterService;
import org.onosproject.cluster.ControllerNode;
import org.onosproject.cluster.NodeId;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.onosproject.store.cluster.messaging.MessageSubject;

/** Carries calls, encrypted, over ONOS's own channel between nodes. */
@Slf4j
final class OnosClusterRpc implements ClusterRpc, AutoCloseable {
    /** The number is the version of all messages, so that releases that differ in them do not talk. */
    private static final MessageSubject SUBJECT = new MessageSubject("bulkhead-3");

    private static final int MAX_HANDLERS = 512;
    private static final long LEADER_CHECK_MILLIS = 250;

    private final ClusterCommunicationService transport;
    private final ClusterService nodes;
    private final NodeId self;
    private final RpcCipher cipher;
    private final Supplier<Optional<String>> leader;
    private final BooleanSupplier leading;
    private final Map<String, UnaryOperator<ClusterMessage>> handlers = new ConcurrentHashMap<>();
    private final ExecutorService threads = new ThreadPoolExecutor(
            0, MAX_HANDLERS, 10, TimeUnit.SECONDS, new SynchronousQueue<>(), Tools.namedThreads("bulkhead-peers-%d"));

    OnosClusterRpc(
            ClusterCommunicationService transport,
            ClusterService nodes,
            String clusterSecret,
            Supplier<Optional<String>> leader,
            BooleanSupplier leading) {
        this.transport = transport;
        this.nodes = nodes;
        this.leader = leader;
        this.leading = leading;
        cipher = new RpcCipher(clusterSecret);
        self = nodes.getLocalNode().id();
        transport.<byte[], byte[]>addSubscriber(SUBJECT, Function.identity(), this::receive, Function.identity());
    }

    @Override
    public String self() {
        return self.id();
    }

    @Override
    public Set<String> runningPeers() {
        return peers().filter(node -> nodes.getState(node).isActive())
                .map(NodeId::id)
                .collect(Collectors.toSet());
    }

    @Override
    public AutoCloseable serve(String subject, UnaryOperator<ClusterMessage> handler) {
        handlers.put(subject, handler);
        return () -> handlers.remove(subject, handler);
    }

    @Override
    public CompletableFuture<ClusterMessage> call(
            String node, String subject, ClusterMessage request, Duration timeout) {
        return send(node, new Envelope(subject, false, request), timeout).thenApply(Envelope::open);
    }

    @Override
    public ClusterMessage callLeader(String subject, ClusterMessage request, Duration timeout) {
        if (leading.getAsBoolean()) {
            return handle(subject, request);
        }
        String called = leader.get().filter(node -> !node.equals(self())).orElseThrow(OnosClusterRpc::noLeader);
        CompletableFuture<Envelope> reply = send(called, new Envelope(subject, true, request), timeout);
        // A machine that has lost its power closes no connection, but another soon leads in its place.
        while (leader.get().orElse(called).equals(called) || reply.isDone()) {
            try {
                return Uninterruptibles.getUninterruptibly(reply, LEADER_CHECK_MILLIS, TimeUnit.MILLISECONDS)
                        .open();
            } catch (TimeoutException e) {
                log.trace("Still waiting for {}", called);
            } catch (ExecutionException e) {
                break;
            }
        }
        throw ApiException.unavailable("the leader, " + called
                + ", did not answer, so a change may or may not have been made; try again in a few seconds");
    }

    @Override
    public Map<String, ClusterMessage> callOthers(String subject, ClusterMessage request, Duration timeout) {
        Map<String, ClusterMessage> replies = new TreeMap<>();
        Maps.toMap(peers().map(NodeId::id).iterator(), node -> call(node, subject, request, timeout))
                .forEach((node, reply) -> {
                    try {
                        replies.put(node, reply.join());
                    } catch (CompletionException e) {
                        log.debug("{} gave no reply about {}: {}", node, subject, e.toString());
                    }
                });
        return replies;
    }

    @Override
    public void close() {
        transport.removeSubscriber(SUBJECT);
        threads.shutdown();
    }

    private Stream<NodeId> peers() {
        return nodes.getNodes().stream().map(ControllerNode::id).filter(node -> !node.equals(self));
    }

    private CompletableFuture<Envelope> send(String node, Envelope request, Duration timeout) {
        return cipher.ask(
                        node,
                        request.toBytes(),
                        bytes -> transport.<byte[], byte[]>sendAndReceive(
                                bytes, SUBJECT, Function.identity(), Function.identity(), NodeId.nodeId(node), timeout))
                .thenApply(Envelope::fromBytes)
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    private CompletableFuture<byte[]> receive(byte[] bytes) {
        try {
            return CompletableFuture.supplyAsync(
                    () -> cipher.answer(
                            bytes, request -> reply(Envelope.fromBytes(request)).toBytes()),
                    threads);
        } catch (RejectedExecutionException e) {
            Envelope busy = Envelope.of(ApiException.unavailable("node " + self + " is too busy"));
            return CompletableFuture.completedFuture(cipher.answer(bytes, any -> busy.toBytes()));
        }
    }

    private Envelope reply(Envelope request) {
        try {
            if (request.forLeader && !leading.getAsBoolean()) {
                throw noLeader();
            }
            return new Envelope("", false, handle(request.subject, request.message));
        } catch (ApiException e) {
            return Envelope.of(e);
        } catch (RuntimeException e) {
            log.error("Another node's request failed", e);
            return Envelope.of(ApiException.of(500, "internal error; the log of node " + self + " has the details"));
        }
    }

    private ClusterMessage handle(String subject, ClusterMessage request) {
        UnaryOperator<ClusterMessage> handler = handlers.get(subject);
        if (handler == null) {
            throw ApiException.unavailable(
                    "the app is not running on node " + self + "; if it stays so, its log says why");
        }
        return handler.apply(request);
    }

    private static ApiException noLeader() {
        return ApiException.unavailable(
                "no node leads Bulkhead just now, or this one cannot reach storage; try again in a few seconds");
    }
}
