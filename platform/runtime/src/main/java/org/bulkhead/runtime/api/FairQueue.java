package org.bulkhead.runtime.api;

import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;

/** A bounded queue for each sender, from which the senders are served in turn. Not thread-safe. */
public final class FairQueue<T> {
    static final int PER_SENDER = 512;
    private static final int MAX_ITEMS = 16_384;

    private final Map<Object, Queue<T>> queues = new LinkedHashMap<>();
    private int waiting;

    /** False if the item was shed. However full the whole is, a sender with nothing queued gets a place. */
    public boolean offer(Object sender, T item) {
        Queue<T> queue = queues.computeIfAbsent(sender, any -> new ArrayDeque<>());
        if (queue.size() >= PER_SENDER || waiting >= MAX_ITEMS && !queue.isEmpty()) {
            return false;
        }
        waiting++;
        return queue.add(item);
    }

    public int size() {
        return waiting;
    }

    public boolean isEmpty() {
        return queues.isEmpty();
    }

    public T remove() {
        Object sender = queues.keySet().iterator().next();
        Queue<T> queue = queues.remove(sender);
        T item = queue.remove();
        waiting--;
        if (!queue.isEmpty()) {
            queues.put(sender, queue);
        }
        return item;
    }
}
