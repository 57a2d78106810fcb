package org.bulkhead.isolation.portal.server;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import lombok.RequiredArgsConstructor;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.HttpConnection;

/**
 * Keeps one client from using up the server: an address gets only so many connections, and a connection only so long
 * for each request. An idle timeout would not do, since a byte now and then resets it.
 */
@RequiredArgsConstructor
final class ClientLimits implements Connection.Listener {
    static final int MAX_PER_ADDRESS = 32;
    static final int MAX_IN_ALL = 10_000;

    private final Map<Connection, Progress> open = new HashMap<>();
    private final Multiset<InetAddress> perAddress = HashMultiset.create();
    private final LongSupplier clock;

    @Override
    public void onOpened(Connection connection) {
        // With TLS there are two connections to a socket. The inner one also opens before the handshake.
        if (connection instanceof HttpConnection && !admit(connection)) {
            connection.getEndPoint().close();
        }
    }

    @Override
    public synchronized void onClosed(Connection connection) {
        Progress progress = open.remove(connection);
        if (progress != null) {
            perAddress.remove(progress.address);
        }
    }

    void closeSlowerThan(long millis) {
        // Outside the lock, which Jetty's own threads take while they close a connection.
        overdue(millis).forEach(connection -> connection.getEndPoint().close());
    }

    private synchronized boolean admit(Connection connection) {
        InetSocketAddress peer = connection.getEndPoint().getRemoteAddress();
        if (peer == null || open.size() >= MAX_IN_ALL || perAddress.count(peer.getAddress()) >= MAX_PER_ADDRESS) {
            return false;
        }
        perAddress.add(peer.getAddress());
        open.put(connection, new Progress(peer.getAddress(), clock.getAsLong()));
        return true;
    }

    private synchronized List<Connection> overdue(long millis) {
        long now = clock.getAsLong();
        List<Connection> overdue = new ArrayList<>();
        open.forEach((connection, progress) -> {
            if (connection.getMessagesIn() != progress.requests) {
                progress.requests = connection.getMessagesIn();
                progress.since = now;
            } else if (now - progress.since > millis) {
                overdue.add(connection);
            }
        });
        return overdue;
    }

    private static final class Progress {
        final InetAddress address;
        long requests;
        long since;

        Progress(InetAddress address, long since) {
            this.address = address;
            this.since = since;
        }
    }
}
