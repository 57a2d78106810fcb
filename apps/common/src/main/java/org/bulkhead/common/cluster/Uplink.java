package org.bulkhead.common.cluster;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.bulkhead.common.FairQueue;
import org.bulkhead.common.Supervised;
import org.bulkhead.common.Teardown;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes what this node's switches send to the leader, in order and at most once.
 *
 * <p>One batch is under way at a time, so a slow leader makes the queue here fill up, where senders take turns and a
 * flood loses only its own.
 */
public final class Uplink implements Supervised {
    private static final int BATCH_BYTES = 128 << 10;
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final Logger log = LoggerFactory.getLogger(Uplink.class);

    private final Peers peers;
    private final String subject;
    private final Teardown running = new Teardown();
    private final Executor thread;
    private final FairQueue<byte[]> queue = new FairQueue<>();
    private boolean sending;
    private boolean closed;

    /** Every node makes one with the same subject, and the leader's receiver gets the items of all. */
    public Uplink(Peers peers, String subject, Consumer<ByteBuffer> receiver) {
        this.peers = peers;
        this.subject = subject;
        thread = running.thread("bulkhead-uplink-" + subject);
        running.own(peers.answer(subject, batch -> unpack(ByteBuffer.wrap(batch.body), receiver)));
    }

    /** Queues an item, or sheds it. Never waits. */
    public synchronized void offer(Object sender, byte[] item) {
        if (!closed && queue.offer(sender, item) && !sending) {
            sendIfDue();
        }
    }

    @Override
    public Optional<String> fault() {
        return running.fault();
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
        }
        running.close();
    }

    private synchronized void sendIfDue() {
        sending = !closed && !queue.isEmpty();
        if (sending) {
            thread.execute(this::send);
        }
    }

    private void send() {
        try {
            peers.askLeader(subject, new Letter(Letter.EMPTY.head, nextBatch()), PATIENCE);
        } catch (RuntimeException e) {
            log.debug("A batch of {} is lost: {}", subject, e.toString());
        } finally {
            sendIfDue();
        }
    }

    private synchronized byte[] nextBatch() {
        ByteArrayDataOutput batch = ByteStreams.newDataOutput();
        for (int size = 0; size < BATCH_BYTES && !queue.isEmpty(); ) {
            byte[] item = queue.remove();
            batch.writeInt(item.length);
            batch.write(item);
            size += item.length;
        }
        return batch.toByteArray();
    }

    private static Letter unpack(ByteBuffer batch, Consumer<ByteBuffer> receiver) {
        while (batch.hasRemaining()) {
            int length = batch.getInt();
            receiver.accept(batch.slice().limit(length));
            batch.position(batch.position() + length);
        }
        return Letter.EMPTY;
    }
}
