package org.bulkhead.telemetry.history;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.telemetry.api.FlowQuery;
import org.onlab.packet.IpPrefix;

/** Some rows of a table, as a condition in SQL. Users' values are only ever its arguments. */
final class RowFilter {
    final String table;
    final long since;
    final long until;
    final List<Object> arguments = new ArrayList<>();
    private final List<String> terms = new ArrayList<>();
    /** One address has few rows, which an index finds. Otherwise it is quicker to read the table backwards. */
    private boolean selective;

    private RowFilter(String table, long since, long until) {
        this.table = table;
        this.since = since;
        this.until = until;
        add("finish >= ?", since);
    }

    static RowFilter ofArchive(String kind, long oldest) {
        RowFilter filter = new RowFilter("archive", oldest, Long.MAX_VALUE);
        filter.add("kind = ?", kind);
        return filter;
    }

    static RowFilter of(FlowQuery query, long oldest) {
        RowFilter filter = new RowFilter("flows", Math.max(query.since, oldest), query.until);
        filter.add("start <= ?", query.until);
        filter.add("destination_port = ?", query.destinationPort);
        filter.add("user = ? COLLATE NOCASE", query.user);
        filter.add("device = ?", query.device == null ? null : query.device.toLong());
        filter.add("service = ? COLLATE NOCASE", query.service);
        filter.addPrefix(query.address, "source", "destination");
        filter.addPrefix(query.source, "source");
        filter.addPrefix(query.destination, "destination");
        return filter;
    }

    String where() {
        return " FROM " + table + " WHERE " + String.join(" AND ", terms);
    }

    /** The plus keeps SQLite from walking the table in that order. */
    String order() {
        return selective ? "+rowid" : "rowid";
    }

    private void add(String term, Object argument) {
        if (argument != null) {
            terms.add(term);
            arguments.add(argument);
        }
    }

    private void addPrefix(IpPrefix prefix, String... columns) {
        if (prefix == null) {
            return;
        }
        byte[] first = prefix.address().toOctets();
        byte[] last = first.clone();
        for (int bit = prefix.prefixLength(); bit < Byte.SIZE * last.length; bit++) {
            last[bit / Byte.SIZE] |= (byte) (0x80 >> bit % Byte.SIZE);
        }
        selective |= Addresses.isSingle(prefix);
        StringJoiner either = new StringJoiner(" OR ", "(", ")");
        for (String column : columns) {
            either.add(column + " BETWEEN ? AND ? AND length(" + column + ") = " + first.length);
            arguments.addAll(List.of(first, last));
        }
        terms.add(either.toString());
    }
}
