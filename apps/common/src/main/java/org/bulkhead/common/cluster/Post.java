package org.bulkhead.common.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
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
import org.bulkhead.common.Problem;
import org.bulkhead.common.json.Json;
import org.onlab.util.Tools;
import org.onosproject.cluster.ClusterService;
import org.onosproject.cluster.ControllerNode;
import org.onosproject.cluster.NodeId;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.onosproject.store.cluster.messaging.MessageSubject;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries letters, encrypted, over ONOS's own channel between nodes. */
final class Post implements Peers, AutoCloseable {
    /** The number is the version of all letters, so that releases that differ in them do not talk. */
    private static final MessageSubject SUBJECT = new MessageSubject("bulkhead-2");

    private static final int MAX_ANSWERING = 512;
    private static final long GLANCE_MILLIS = 250;
    private static final Logger log = LoggerFactory.getLogger(Post.class);

    private final ClusterCommunicationService wire;
    private final ClusterService nodes;
    private final NodeId self;
    private final SecureLine line;
    private final Supplier<Optional<String>> leader;
    private final BooleanSupplier leading;
    private final Map<String, UnaryOperator<Letter>> answers = new ConcurrentHashMap<>();
    private final ExecutorService threads = new ThreadPoolExecutor(
            0, MAX_ANSWERING, 10, TimeUnit.SECONDS, new SynchronousQueue<>(), Tools.namedThreads("bulkhead-peers-%d"));

    Post(
            ClusterCommunicationService wire,
            ClusterService nodes,
            String clusterSecret,
            Supplier<Optional<String>> leader,
            BooleanSupplier leading) {
        this.wire = wire;
        this.nodes = nodes;
        this.leader = leader;
        this.leading = leading;
        line = new SecureLine(clusterSecret);
        self = nodes.getLocalNode().id();
        wire.<byte[], byte[]>addSubscriber(SUBJECT, Function.identity(), this::receive, Function.identity());
    }

    @Override
    public String self() {
        return self.id();
    }

    @Override
    public AutoCloseable answer(String subject, UnaryOperator<Letter> answer) {
        answers.put(subject, answer);
        return () -> answers.remove(subject, answer);
    }

    @Override
    public Letter askLeader(String subject, Letter question, Duration patience) {
        if (leading.getAsBoolean()) {
            return answerHere(subject, question);
        }
        Optional<String> asked = leader.get().filter(node -> !node.equals(self()));
        CompletableFuture<Letter> reply =
                send(NodeId.nodeId(asked.orElseThrow(Post::noLeader)), envelope(subject, question, true), patience);
        // A machine that has lost its power closes no connection, but another soon leads in its place.
        while (leader.get().filter(node -> !asked.get().equals(node)).isEmpty() || reply.isDone()) {
            try {
                return open(Uninterruptibles.getUninterruptibly(reply, GLANCE_MILLIS, TimeUnit.MILLISECONDS));
            } catch (TimeoutException e) {
                log.trace("Still waiting for {}", asked);
            } catch (ExecutionException e) {
                break;
            }
        }
        throw Problem.unavailable("the leader, " + asked.get()
                + ", did not answer, so a change may or may not have been made; try again in a few seconds");
    }

    @Override
    public Map<String, Letter> askOthers(String subject, Letter question, Duration patience) {
        Map<String, CompletableFuture<Letter>> replies = new TreeMap<>();
        for (ControllerNode node : nodes.getNodes()) {
            if (!node.id().equals(self)) {
                replies.put(node.id().id(), ask(node.id(), subject, question, patience));
            }
        }
        Map<String, Letter> given = new TreeMap<>();
        replies.forEach((node, reply) -> {
            try {
                given.put(node, reply.join());
            } catch (CompletionException e) {
                log.debug("{} gave no answer about {}: {}", node, subject, e.toString());
            }
        });
        return given;
    }

    CompletableFuture<Letter> ask(NodeId node, String subject, Letter question, Duration patience) {
        return send(node, envelope(subject, question, false), patience).thenApply(Post::open);
    }

    ShelfCopies.Others about(String subject) {
        return new ShelfCopies.Others() {
            @Override
            public Set<String> running() {
                return nodes.getNodes().stream()
                        .map(ControllerNode::id)
                        .filter(node ->
                                !node.equals(self) && nodes.getState(node).isActive())
                        .map(NodeId::id)
                        .collect(Collectors.toSet());
            }

            @Override
            public CompletableFuture<Letter> ask(String node, Letter question, Duration patience) {
                return Post.this.ask(NodeId.nodeId(node), subject, question, patience);
            }
        };
    }

    @Override
    public void close() {
        wire.removeSubscriber(SUBJECT);
        threads.shutdown();
    }

    private CompletableFuture<Letter> send(NodeId node, Letter envelope, Duration patience) {
        return line.ask(
                        node.id(),
                        envelope.encode(),
                        message -> wire.<byte[], byte[]>sendAndReceive(
                                message, SUBJECT, Function.identity(), Function.identity(), node, patience))
                .thenApply(Letter::decode)
                .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    private CompletableFuture<byte[]> receive(byte[] message) {
        try {
            return CompletableFuture.supplyAsync(
                    () -> line.answer(
                            message, envelope -> reply(Letter.decode(envelope)).encode()),
                    threads);
        } catch (RejectedExecutionException e) {
            Letter busy = refusal(Problem.unavailable("node " + self + " is too busy"));
            return CompletableFuture.completedFuture(line.answer(message, any -> busy.encode()));
        }
    }

    private Letter reply(Letter envelope) {
        try {
            if (envelope.head.get("toLeader").asBoolean() && !leading.getAsBoolean()) {
                throw noLeader();
            }
            Letter answer = answerHere(
                    envelope.head.get("subject").asText(), new Letter(envelope.head.get("letter"), envelope.body));
            return new Letter(Json.object().set("letter", answer.head), answer.body);
        } catch (Problem e) {
            return refusal(e);
        } catch (RuntimeException e) {
            log.error("Another node's request failed", e);
            return refusal(Problem.of(500, "internal error; the log of node " + self + " has the details"));
        }
    }

    private Letter answerHere(String subject, Letter question) {
        UnaryOperator<Letter> answer = answers.get(subject);
        if (answer == null) {
            throw Problem.unavailable("the app is not running on node " + self + "; if it stays so, its log says why");
        }
        return answer.apply(question);
    }

    private static Letter envelope(String subject, Letter letter, boolean toLeader) {
        ObjectNode head = Json.object().put("subject", subject).put("toLeader", toLeader);
        return new Letter(head.set("letter", letter.head), letter.body);
    }

    private static Letter refusal(Problem problem) {
        return new Letter(Json.object().put("code", problem.code()).put("message", problem.getMessage()));
    }

    private static Letter open(Letter envelope) {
        if (envelope.head.has("code")) {
            throw Problem.of(
                    envelope.head.get("code").asInt(),
                    envelope.head.get("message").asText());
        }
        return new Letter(envelope.head.get("letter"), envelope.body);
    }

    private static Problem noLeader() {
        return Problem.unavailable(
                "no node leads Bulkhead just now, or this one cannot reach storage; try again in a few seconds");
    }
}
