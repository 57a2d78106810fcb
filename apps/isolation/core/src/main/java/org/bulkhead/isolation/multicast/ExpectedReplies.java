package org.bulkhead.isolation.multicast;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.onlab.packet.IpAddress;

/** Lets those who got a multicast or broadcast datagram find its sender, and answer it at its port for a few seconds. */
@RequiredArgsConstructor
public final class ExpectedReplies {
    /** SSDP lets a device wait five. */
    private static final long LIFETIME_MILLIS = 6_000;

    private static final int PER_ADDRESS = 32;
    private static final int MAX_ADDRESSES = 65_536;

    private final EngineContext context;
    private final Map<IpAddress, Queue<Question>> byAddress = new HashMap<>();

    /** {@code onReply} gets each answer with its sender. */
    public void expect(
            Binding asker,
            Frame datagram,
            Predicate<Binding> responders,
            BiConsumer<Binding, Frame> onReply,
            long now) {
        if (datagram.kind() == Frame.Kind.DATA && datagram.isUdp() && byAddress.size() < MAX_ADDRESSES) {
            byAddress
                    .computeIfAbsent(datagram.source(), any -> EvictingQueue.create(PER_ADDRESS))
                    .add(new Question(
                            asker.station, datagram.connection(), responders, onReply, now + LIFETIME_MILLIS));
        }
    }

    /** Returns whether the datagram is such an answer, and has been dealt with. */
    public boolean onDatagram(Binding sender, Frame frame, long now) {
        if (byAddress.isEmpty() || !frame.isUdp() || frame.isFragment()) {
            return false;
        }
        Optional<Question> asked = Streams.findLast(questions(sender, frame.destination(), now)
                .filter(question -> question.isAnsweredBy(frame.connection())));
        asked.ifPresent(question -> question.onReply.accept(sender, frame));
        return asked.isPresent();
    }

    /** Returns whether the request was for such a sender, and has been answered. */
    public boolean onNeighbourRequest(Binding requester, Frame request, long now) {
        Optional<Question> asked = Streams.findLast(questions(requester, request.destination(), now))
                .filter(any -> !request.source().isZero());
        asked.ifPresent(question ->
                context.emit(requester.station.port, FrameBuilder.neighbourReply(request, question.asker.mac, false)));
        return asked.isPresent();
    }

    void expire(long now) {
        byAddress
                .values()
                .removeIf(questions -> questions.removeIf(question -> question.until <= now) && questions.isEmpty());
    }

    private Stream<Question> questions(Binding responder, IpAddress asker, long now) {
        return Stream.ofNullable(byAddress.get(asker))
                .flatMap(Queue::stream)
                .filter(question -> question.until > now
                        && !question.asker.equals(responder.station)
                        && question.responders.test(responder));
    }

    @RequiredArgsConstructor
    private static final class Question {
        final Station asker;
        final FiveTuple datagram;
        final Predicate<Binding> responders;
        final BiConsumer<Binding, Frame> onReply;
        final long until;

        boolean isAnsweredBy(FiveTuple reply) {
            return reply.destinationPort == datagram.sourcePort;
        }
    }
}
