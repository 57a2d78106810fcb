package org.bulkhead.telemetry.onos;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.DeliveredPayload;
import org.bulkhead.telemetry.api.FlowListener;

/** Feeds one listener on a thread of its own, and drops what the listener is too slow for. */
@Slf4j
final class Subscription implements AutoCloseable {
    private static final int MAX_WAITING = 300_000;

    private final FlowListener listener;
    private final IntConsumer lost;
    private final Lifecycle running = new Lifecycle();
    private final Executor thread;
    private final AtomicInteger waiting = new AtomicInteger();

    Subscription(String name, FlowListener listener, IntConsumer lost) {
        this.listener = listener;
        this.lost = lost;
        thread = running.thread("bulkhead-telemetry-" + name);
    }

    void offerFlows(List<AttributedFlow> flows) {
        offer(flows, listener::onFlows);
    }

    void offerPayloads(List<DeliveredPayload> payloads) {
        // A payload takes as much memory as several flows.
        if (waiting.get() < MAX_WAITING / 10) {
            offer(payloads, listener::onPayloads);
        }
    }

    /** Lets the listener finish. */
    @Override
    public void close() {
        running.close();
    }

    private <T> void offer(List<T> items, Consumer<List<T>> taker) {
        if (items.isEmpty()) {
            return;
        }
        if (waiting.get() > MAX_WAITING) {
            lost.accept(items.size());
            return;
        }
        waiting.addAndGet(items.size());
        thread.execute(() -> {
            try {
                taker.accept(items);
            } catch (RuntimeException e) {
                log.warn("A listener has failed: {}", e.toString());
                lost.accept(items.size());
            } finally {
                waiting.addAndGet(-items.size());
            }
        });
    }
}
