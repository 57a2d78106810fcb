package org.bulkhead.analyser.trace;

import java.util.List;
import java.util.function.Consumer;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.ApiException;

/** Holds a log's rows until its end, when they can be joined and the order of day and month is known. */
final class FlowRowBuffer implements AutoCloseable {
    final TimestampParser times = new TimestampParser();

    private final FlowSorter certain = new FlowSorter();
    private final FlowSorter ifDayFirst = new FlowSorter();
    private final FlowSorter ifMonthFirst = new FlowSorter();
    private ApiException ambiguity;

    /** The row as a flow, with its dates read both ways if they could be either. */
    List<FlowRecord> read(FlowLogRow row, int protocol) {
        times.assume(true);
        FlowRecord flow = row.toRecord(protocol);
        if (!times.hasAssumed()) {
            return List.of(flow);
        }
        if (ambiguity == null) {
            ambiguity = row.invalid(FlowColumn.START, "a time: " + TimestampParser.AMBIGUOUS);
        }
        times.assume(false);
        return List.of(flow, row.toRecord(protocol));
    }

    /** Takes what {@link #read} gave. */
    void hold(List<FlowRecord> readings) {
        if (readings.size() == 1) {
            certain.add(readings.get(0));
        } else {
            ifDayFirst.add(readings.get(0));
            ifMonthFirst.add(readings.get(1));
        }
    }

    void join(Consumer<FlowRecord> connections) {
        if (ambiguity != null) {
            boolean dayFirst = times.isDayFirst().orElseThrow(() -> ambiguity);
            (dayFirst ? ifDayFirst : ifMonthFirst).inOrder().forEach(certain::add);
        }
        FlowJoiner.join(certain.inOrder(), connections);
    }

    @Override
    public void close() {
        List.of(certain, ifDayFirst, ifMonthFirst).forEach(FlowSorter::close);
    }
}
