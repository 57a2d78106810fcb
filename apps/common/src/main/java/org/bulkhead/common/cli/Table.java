package org.bulkhead.common.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lays JSON rows out in columns. */
public final class Table {
    private Table() {}

    public static List<String> of(JsonNode rows, List<String> columns) {
        List<List<String>> cells = new ArrayList<>();
        cells.add(columns.stream().map(name -> name.toUpperCase(Locale.ROOT)).collect(Collectors.toList()));
        rows.forEach(row ->
                cells.add(columns.stream().map(name -> cell(row.path(name))).collect(Collectors.toList())));
        int[] widths = new int[columns.size()];
        for (List<String> row : cells) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        return cells.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(i -> Strings.padEnd(row.get(i), widths[i], ' '))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** A value on one line, with a dash for nothing. */
    public static String cell(JsonNode value) {
        String text = value.isContainerNode()
                ? Streams.stream(value).map(Table::cell).collect(Collectors.joining(value.isArray() ? "," : " "))
                : value.asText("");
        return text.isEmpty() ? "-" : text;
    }
}
