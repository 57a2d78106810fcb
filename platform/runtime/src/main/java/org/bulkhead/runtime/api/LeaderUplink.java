package org.bulkhead.runtime.api;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import lombok.extern.slf4j.Slf4j;

/**
 * Takes what this node's switches send to the leader, in order and at most once.
 *
 * <p>One batch is under way at a time, so a slow leader makes the queue here fill up, where senders take turns and a
 * flood loses only its own.
 */
@Slf4j
public final class LeaderUplink implements ThreadOwner {
    private static final int BATCH_BYTES = 128 << 10;
    private static final Duration RPC_TIMEOUT = Duration.ofSeconds(3);

    private final ClusterRpc rpc;
    private final String subject;
    private final Lifecycle running = new Lifecycle();
    private final Executor thread;
    private final FairQueue<byte[]> queue = new FairQueue<>();
    private boolean sending;
    private boolean closed;

    /** Every node makes one with the same subject, and the leader's receiver gets the items of all. */
    public LeaderUplink(ClusterRpc rpc, String subject, Consumer<ByteBuffer> receiver) {
        this.rpc = rpc;
        this.subject = subject;
        thread = running.thread("bulkhead-uplink-" + subject);
        running.own(rpc.serve(subject, batch -> unpack(ByteBuffer.wrap(batch.body), receiver)));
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
            rpc.callLeader(subject, ClusterMessage.of("", nextBatch()), RPC_TIMEOUT);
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

    private static ClusterMessage unpack(ByteBuffer batch, Consumer<ByteBuffer> receiver) {
        while (batch.hasRemaining()) {
            int length = batch.getInt();
            receiver.accept(batch.slice().limit(length));
            batch.position(batch.position() + length);
        }
        return ClusterMessage.EMPTY;
    }
}
