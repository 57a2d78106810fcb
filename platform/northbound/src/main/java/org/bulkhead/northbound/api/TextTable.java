package org.bulkhead.northbound.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Strings;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.runtime.api.Json;

/** Lays rows out in columns, which are named as in the REST API. */
public final class TextTable {
    private TextTable() {}

    public static List<String> of(Object rows, List<String> columns) {
        List<List<String>> cells = new ArrayList<>();
        cells.add(columns.stream().map(name -> name.toUpperCase(Locale.ROOT)).collect(Collectors.toList()));
        Json.tree(rows)
                .forEach(row -> cells.add(
                        columns.stream().map(name -> cell(row.path(name))).collect(Collectors.toList())));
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
                ? Streams.stream(value).map(TextTable::cell).collect(Collectors.joining(value.isArray() ? "," : " "))
                : value.asText("");
        return text.isEmpty() ? "-" : text;
    }

    /** A line {@code name: value} for each of an object's fields that is a number. */
    public static List<String> numbers(Object value) {
        return Streams.stream(Json.tree(value).fields())
                .filter(field -> field.getValue().isNumber())
                .map(field -> field.getKey() + ": " + field.getValue())
                .collect(Collectors.toList());
    }
}
