package org.bulkhead.runtime.cluster;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** One node's view of a shared map. While it is cut off, its requests wait, and arrive when the cut heals. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
final class DelayedStringMap implements AtomicStringMap {
    final Map<String, String> stored;
    private final List<BiConsumer<String, String>> listeners;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private boolean cutOff;

    DelayedStringMap() {
        this(new HashMap<>(), new ArrayList<>());
    }

    DelayedStringMap anotherNode() {
        return new DelayedStringMap(stored, listeners);
    }

    void cutOff() {
        cutOff = true;
    }

    void heal() {
        cutOff = false;
        while (!waiting.isEmpty()) {
            waiting.remove().run();
        }
    }

    @Override
    public Map<String, String> readAll() {
        return Map.copyOf(stored);
    }

    @Override
    public CompletableFuture<String> read(String key) {
        return request(() -> stored.get(key));
    }

    @Override
    public CompletableFuture<Boolean> swap(String key, String from, String to) {
        return request(() -> {
            boolean matches = Objects.equals(stored.get(key), from);
            if (matches) {
                stored.compute(key, (same, old) -> to);
                List.copyOf(listeners).forEach(listener -> listener.accept(key, to));
            }
            return matches;
        });
    }

    @Override
    public Runnable watch(BiConsumer<String, String> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    private <T> CompletableFuture<T> request(Supplier<T> operation) {
        return CompletableFuture.supplyAsync(operation, cutOff ? waiting::add : Runnable::run);
    }
}
