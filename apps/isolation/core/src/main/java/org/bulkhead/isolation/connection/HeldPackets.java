package org.bulkhead.isolation.connection;

/** The packets that wait for their connections' flows. Each connection may hold one, however many wait in all. */
final class HeldPackets {
    private static final int PER_CONNECTION = 128;
    private static final int MAX_PACKETS = 16_384;

    private int count;

    void hold(ConnectionEntry entry, Runnable release) {
        if (entry.held.isEmpty() || entry.held.size() < PER_CONNECTION && count < MAX_PACKETS) {
            count++;
            entry.held.add(release);
        }
    }

    void release(ConnectionEntry entry) {
        entry.held.forEach(Runnable::run);
        drop(entry);
    }

    void drop(ConnectionEntry entry) {
        count -= entry.held.size();
        entry.held.clear();
    }
}
