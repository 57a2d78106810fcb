package org.bulkhead.telemetry.history;

import com.google.common.base.Strings;
import com.google.common.collect.Ordering;
import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.bulkhead.telemetry.api.FlowSummary;
import org.bulkhead.telemetry.api.FlowSummary.Talker;
import org.onlab.packet.IpAddress;

/** Adds up a query's flows, file by file and newest first. */
final class SummaryBuilder {
    private static final int SLOTS = 120;
    private static final int TOP = 10;
    /** Keeps an answer within seconds, and its tables within memory. */
    private static final int MAX_FLOWS = 500_000;

    private final long since;
    private final long until;
    private final long slotMillis;
    private final long[] slots = new long[SLOTS];
    private final Map<IpAddress, Talker> sources = new HashMap<>();
    private final Map<IpAddress, Talker> destinations = new HashMap<>();
    private long flows;
    private boolean partial;

    /** Runs SQL on one file. */
    interface FileQuery {
        List<Long> run(String sql, List<Object> arguments, HistoryFile.RowReader<Long> reader);
    }

    SummaryBuilder(long since, long until) {
        this.since = since;
        this.until = until;
        slotMillis = (until - since) / SLOTS + 1;
    }

    void add(RowFilter filter, FileQuery file) {
        if (flows >= MAX_FLOWS) {
            partial |= !file.run("SELECT 1" + filter.where() + " LIMIT 1", filter.arguments, row -> 1L)
                    .isEmpty();
            return;
        }
        String slot = "min(" + (SLOTS - 1) + ", (finish - " + since + ") / " + slotMillis + ")";
        flows += file
                .run(
                        "SELECT " + slot + " AS slot, count(*), total(bytes)" + filter.where() + " GROUP BY slot",
                        filter.arguments,
                        row -> {
                            slots[row.getInt(1)] = LongMath.saturatedAdd(slots[row.getInt(1)], row.getLong(3));
                            return row.getLong(2);
                        })
                .stream()
                .mapToLong(Long::longValue)
                .sum();
        addTalkers(filter, file, "source", "user", sources);
        addTalkers(filter, file, "destination", "service", destinations);
    }

    FlowSummary build() {
        return new FlowSummary(
                since,
                until,
                flows,
                LongStream.of(slots).reduce(0, LongMath::saturatedAdd),
                partial,
                top(sources),
                top(destinations),
                slotMillis,
                Longs.asList(slots));
    }

    private static void addTalkers(
            RowFilter filter, FileQuery file, String address, String name, Map<IpAddress, Talker> talkers) {
        // An address that has had several names gets them all.
        String sql = "SELECT " + address + ", group_concat(DISTINCT " + name + "), count(*), total(bytes)"
                + filter.where() + " GROUP BY " + address;
        file.run(sql, filter.arguments, row -> {
            Talker more =
                    new Talker(FlowRows.address(row.getBytes(1)), row.getString(2), row.getLong(3), row.getLong(4));
            return talkers.merge(more.address, more, SummaryBuilder::sum).flows;
        });
    }

    private static Talker sum(Talker one, Talker other) {
        String names = Stream.of(one.name, other.name)
                .filter(Objects::nonNull)
                .flatMap(each -> Stream.of(each.split(",")))
                .distinct()
                .collect(Collectors.joining(","));
        return new Talker(
                one.address,
                Strings.emptyToNull(names),
                one.flows + other.flows,
                LongMath.saturatedAdd(one.bytes, other.bytes));
    }

    private static List<Talker> top(Map<IpAddress, Talker> talkers) {
        return Ordering.from(Comparator.comparingLong((Talker each) -> each.bytes))
                .greatestOf(talkers.values(), TOP);
    }
}
