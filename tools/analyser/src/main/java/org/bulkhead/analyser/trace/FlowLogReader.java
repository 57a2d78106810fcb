package org.bulkhead.analyser.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;

/** Reads a table of flows: Zeek's, delimited text under a header, nfdump's text, or JSON objects. */
@RequiredArgsConstructor
final class FlowLogReader {
    private static final int MAX_TITLE_LINES = 100;
    private static final String DELIMITERS = ",\t;| ";
    private static final String ZEEK_HEADER = "#fields";
    /** Such as #DIV/0! in a row's first cell, which must not pass for a comment. */
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("#([A-Z/0]+[!?]|N/A)|#{3,}[,;\\t]");

    private static final Pattern JSON_ARRAY = Pattern.compile("\\s*\\[\\s*(\\{|$)");
    private static final JsonFactory JSON = new ObjectMapper().getFactory();

    private final LineReader lines;
    private final TraceReader trace;
    private final FlowRowBuffer rows;
    private List<String> headings;
    private Map<FlowColumn, Integer> columns;
    private CsvSplitter csv;
    private NfdumpTextSplitter nfdump;
    /** Whether each row is a whole connection. */
    private boolean zeek;
    /** The most that any line so far had of a header, for the error message. */
    private Set<FlowColumn> nearest = Set.of();

    void read() throws IOException {
        for (String line = lines.next(); line != null && !isSummary(line); line = lines.next()) {
            try {
                take(line);
            } catch (ApiException e) {
                if (lines.wasEnded() || trace.format() == null) {
                    throw e;
                }
                trace.truncated();
            }
        }
        if (columns == null && lines.number() > 0) {
            throw noHeader();
        }
    }

    /** nfdump ends with its totals. */
    private boolean isSummary(String line) {
        return line.equals("Summary") || nfdump != null && line.startsWith("Summary: ");
    }

    private void take(String line) throws IOException {
        if (line.stripLeading().startsWith("{")) {
            json(line);
        } else if (columns == null && JSON_ARRAY.matcher(line).lookingAt()) {
            jsonArray(line);
        } else if (columns == null && NfdumpTextSplitter.isHeader(line)) {
            nfdump = new NfdumpTextSplitter(line);
            if (!adopt(nfdump.headings())) {
                throw noHeader();
            }
            trace.recognised("nfdump");
        } else if (line.startsWith(ZEEK_HEADER)) {
            columns = null;
            header(line.substring(ZEEK_HEADER.length()).stripLeading(), "zeek");
        } else if (columns == null) {
            header(line, "csv");

        } else if (!line.startsWith("#") || SPREADSHEET_ERROR.matcher(line).lookingAt()) {
            List<String> cells = cells(line);
            if (!cells.equals(headings) && !cells.stream().allMatch(String::isEmpty)) {
                row(cells);
            }
        }
    }

    private List<String> cells(String line) throws IOException {
        if (nfdump != null) {
            return nfdump.cells(line);
        }
        // Between JSON objects there is no delimiter.
        return csv == null ? List.of(line.strip()) : csv.row(line);
    }

    private void header(String line, String format) throws IOException {
        for (char candidate : DELIMITERS.toCharArray()) {
            CsvSplitter splitter = new CsvSplitter(lines, candidate);
            if (adopt(splitter.header(line))) {
                csv = splitter;
                trace.recognised(format);
                return;
            }
        }
        if (lines.number() > MAX_TITLE_LINES) {
            throw noHeader();
        }
    }

    private boolean adopt(List<String> names) {
        Map<FlowColumn, Integer> found = FlowColumn.find(names);
        nearest = found.size() > nearest.size() ? found.keySet() : nearest;
        boolean complete = found.keySet().containsAll(FlowColumn.REQUIRED);
        if (complete) {
            headings = names;
            columns = found;
            zeek = names.get(found.get(FlowColumn.SOURCE)).matches("id[._]orig_h");
        }
        return complete;
    }

    private void json(String line) {
        try {
            json(Json.parse(line));
        } catch (JsonProcessingException | StackOverflowError e) {
            throw ApiException.invalid(lines.place(), "not valid JSON; each line must be one whole object");
        }
    }

    private void jsonArray(String first) throws IOException {
        try (JsonParser parser = JSON.createParser(lines.new Feed().from(first, Long.MAX_VALUE))) {
            parser.nextToken();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                json(parser.<JsonNode>readValueAsTree());
            }
            if (parser.nextToken() != null) {
                throw ApiException.invalid(lines.place(), "there is more after the JSON array");
            }
        } catch (JsonProcessingException | StackOverflowError e) {
            if (lines.next() == null) {
                throw new EOFException();
            }
            throw ApiException.invalid(lines.place(), "not valid JSON here or just above");
        }
    }

    private void json(JsonNode object) {
        List<String> names = new ArrayList<>();
        List<String> cells = new ArrayList<>();
        object.fields().forEachRemaining(field -> {
            names.add(field.getKey());
            cells.add(field.getValue().asText("").strip());
        });
        // nfdump leaves the ports out for a protocol that has none.
        int protocol = object.path("proto").asInt(HeaderConstants.TCP);
        if (protocol != HeaderConstants.TCP && protocol != HeaderConstants.UDP) {
            names.addAll(List.of("src_port", "dst_port"));
            cells.addAll(List.of("", ""));
        }
        if (!names.equals(headings) && !adopt(names)) {
            nearest = FlowColumn.find(names).keySet();
            throw ApiException.invalid(lines.place(), "no " + missing());
        }
        trace.recognised("json");
        row(cells);
    }

    private void row(List<String> cells) {
        FlowLogRow row = new FlowLogRow(cells, columns, lines, rows.times);
        if (!lines.wasEnded() && cells.size() < headings.size()) {
            throw ApiException.invalid(lines.place(), "cut off");
        }
        OptionalInt protocol = ProtocolNames.number(row, trace);
        if (protocol.isPresent()) {
            trace.add(rows.read(row, protocol.getAsInt()), zeek);
        } else {
            trace.skip();
        }
    }

    private ApiException noHeader() {
        return nearest.size() < 2
                ? ApiException.invalid("format", "not pcap, pcapng, Zeek, Argus, nfdump or UTF-8 CSV with a header")
                : ApiException.invalid("header", "no column for " + missing());
    }

    private String missing() {
        return FlowColumn.REQUIRED.stream()
                .filter(column -> !nearest.contains(column))
                .map(column -> column + " (such as " + String.join(", ", column.names.subList(1, 4)) + ")")
                .collect(Collectors.joining(" or "));
    }
}
