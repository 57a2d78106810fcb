package org.bulkhead.analyser.trace;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Joins the rows of one connection. NetFlow has a row for each direction, and most exporters write a further row each
 * time an active timeout passes. Memory grows only with the connections that are open at once.
 */
final class FlowJoiner {
    /** As for a capture's connections. */
    private static final long SILENCE_MICROS = 120_000_000;

    private final Consumer<Flow> connections;
    private final Map<List<Object>, Connection> open = new LinkedHashMap<>();
    private long sweptAt = Long.MIN_VALUE;

    private FlowJoiner(Consumer<Flow> connections) {
        this.connections = connections;
    }

    /** The rows must be in the order of their starts. The connections are in no order. */
    static void join(Iterable<Flow> rows, Consumer<Flow> connections) {
        FlowJoiner joiner = new FlowJoiner(connections);
        rows.forEach(joiner::add);
        joiner.open.values().forEach(connection -> connections.accept(connection.flow));
    }

    private void add(Flow row) {
        if (row.start > sweptAt + SILENCE_MICROS) {
            sweep(row.start);
        }
        open.compute(key(row), (key, connection) -> {
            if (connection != null && connection.isContinuedBy(row)) {
                return connection.add(row);
            }
            if (connection != null) {
                connections.accept(connection.flow);
            }
            return new Connection(row);
        });
    }

    private void sweep(long now) {
        sweptAt = now;
        open.values().removeIf(connection -> {
            boolean over = connection.isSilentAt(now);
            if (over) {
                connections.accept(connection.flow);
            }
            return over;
        });
    }

    /** The same for both directions. */
    private static List<Object> key(Flow row) {
        return isUpward(row)
                ? List.of(row.protocol, row.source, row.sourcePort, row.destination, row.destinationPort)
                : List.of(row.protocol, row.destination, row.destinationPort, row.source, row.sourcePort);
    }

    private static boolean isUpward(Flow row) {
        return row.sourcePort == row.destinationPort
                ? row.source.compareTo(row.destination) <= 0
                : row.sourcePort < row.destinationPort;
    }

    private static final class Connection {
        Flow flow;
        private boolean sawUpward;
        private boolean sawDownward;

        Connection(Flow first) {
            flow = first;
            note(first);
        }

        boolean isSilentAt(long now) {
            return now - flow.start - flow.durationMicros > SILENCE_MICROS;
        }

        boolean isContinuedBy(Flow row) {
            // The first row of the other direction has a SYN too.
            boolean reopens = TcpFlags.closes(flow.flags)
                    && TcpFlags.opens(row.flags)
                    && (isUpward(row) ? sawUpward : sawDownward);
            return !reopens && !isSilentAt(row.start);
        }

        Connection add(Flow row) {
            // Both directions often start in the same tick of the log's clock. The client has the higher port.
            boolean isClients = row.start == flow.start && row.sourcePort > flow.sourcePort;
            flow = isClients ? new Flow(row, flow) : new Flow(flow, row);
            note(row);
            return this;
        }

        private void note(Flow row) {
            sawUpward |= isUpward(row);
            sawDownward |= !isUpward(row);
        }
    }
}
