package org.bulkhead.analyser.trace;

import com.google.common.collect.Ordering;
import com.google.common.math.LongMath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bulkhead.net.api.FlowRecord;

/**
 * Joins the rows of one connection. NetFlow has a row for each direction, and most exporters write a further row each
 * time an active timeout passes. Memory grows only with the connections that are open at once.
 */
final class FlowJoiner {
    /** As for a capture's connections. */
    private static final long SILENCE_MICROS = 120_000_000;

    private final Consumer<FlowRecord> connections;
    private final Map<List<Object>, Connection> open = new LinkedHashMap<>();
    private long sweptAt = Long.MIN_VALUE;

    private FlowJoiner(Consumer<FlowRecord> connections) {
        this.connections = connections;
    }

    /** The rows must be in the order of their starts. The connections are in no order. */
    static void join(Iterable<FlowRecord> rows, Consumer<FlowRecord> connections) {
        FlowJoiner joiner = new FlowJoiner(connections);
        rows.forEach(joiner::add);
        joiner.open.values().forEach(connection -> connections.accept(connection.flow));
    }

    private void add(FlowRecord row) {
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

    /** Both as one, in the direction of the first, which does not start later. */
    private static FlowRecord merge(FlowRecord first, FlowRecord more) {
        return first.toBuilder()
                .durationMicros(Math.max(
                        first.durationMicros, LongMath.saturatedAdd(more.start - first.start, more.durationMicros)))
                .packets(LongMath.saturatedAdd(first.packets, more.packets))
                .bytes(LongMath.saturatedAdd(first.bytes, more.bytes))
                .tcpFlags(first.tcpFlags | more.tcpFlags)
                .outcome(Ordering.natural().max(first.outcome, more.outcome))
                .build();
    }

    /** The same for both directions. */
    private static List<Object> key(FlowRecord row) {
        return isUpward(row)
                ? List.of(row.protocol, row.source, row.sourcePort, row.destination, row.destinationPort)
                : List.of(row.protocol, row.destination, row.destinationPort, row.source, row.sourcePort);
    }

    private static boolean isUpward(FlowRecord row) {
        return row.sourcePort == row.destinationPort
                ? row.source.compareTo(row.destination) <= 0
                : row.sourcePort < row.destinationPort;
    }

    private static final class Connection {
        FlowRecord flow;
        private boolean sawUpward;
        private boolean sawDownward;

        Connection(FlowRecord first) {
            flow = first;
            note(first);
        }

        boolean isSilentAt(long now) {
            return now - flow.start - flow.durationMicros > SILENCE_MICROS;
        }

        boolean isContinuedBy(FlowRecord row) {
            // The first row of the other direction has a SYN too.
            boolean reopens = TcpFlags.closes(flow.tcpFlags)
                    && TcpFlags.opens(row.tcpFlags)
                    && (isUpward(row) ? sawUpward : sawDownward);
            return !reopens && !isSilentAt(row.start);
        }

        Connection add(FlowRecord row) {
            // Both directions often start in the same tick of the log's clock. The client has the higher port.
            boolean isClients = row.start == flow.start && row.sourcePort > flow.sourcePort;
            flow = isClients ? merge(row, flow) : merge(flow, row);
            note(row);
            return this;
        }

        private void note(FlowRecord row) {
            sawUpward |= isUpward(row);
            sawDownward |= !isUpward(row);
        }
    }
}
