package org.bulkhead.analyser.fwoffload;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import lombok.Builder;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.ModelQuality;
import org.bulkhead.northbound.api.TextTable;

/** The result of a replay, as JSON, the terminal and the page show it. */
@Builder
@JsonInclude(JsonInclude.Include.NON_NULL)
final class OffloadReport {
    static final List<String> COLUMNS = List.of("policy", "bytes", "flows", "mean rules", "peak rules");
    static final String ESTIMATED =
            "A flow log has no packet times, so these are estimates: each flow is spread evenly over its duration.";

    @RequiredArgsConstructor
    static final class TableResult {
        final int table;
        final List<PolicyResult> policies;
    }

    @RequiredArgsConstructor
    static final class PolicyResult {
        final String name;
        final double offloadedByteShare;
        final double offloadedFlowShare;
        final double meanOccupancy;
        final int peakOccupancy;

        /** By {@link #COLUMNS}, in their order. */
        Map<String, String> row() {
            List<String> cells = List.of(
                    name,
                    format("%.1f%%", 100 * offloadedByteShare),
                    format("%.1f%%", 100 * offloadedFlowShare),
                    format("%.1f", meanOccupancy),
                    Integer.toString(peakOccupancy));
            return Maps.toMap(COLUMNS, column -> cells.get(COLUMNS.indexOf(column)));
        }
    }

    final String format;
    final long flows;
    final long bytes;
    final double seconds;
    final long skipped;
    final boolean estimated;
    final List<String> warnings;
    final ReplayTiming timing;
    /** Null if no policy learns. */
    final ModelQuality model;

    final List<TableResult> sweep;

    String summary() {
        return format("%,d flows and %,d bytes in %,.0f s", flows, bytes, seconds);
    }

    List<String> describe() {
        List<String> lines = new ArrayList<>(List.of(summary()));
        for (TableResult result : sweep) {
            lines.addAll(List.of("", "table of " + result.table + " rules"));
            lines.addAll(TextTable.of(Lists.transform(result.policies, PolicyResult::row), COLUMNS));
        }
        if (estimated) {
            lines.addAll(List.of("", ESTIMATED));
        }
        return lines;
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
