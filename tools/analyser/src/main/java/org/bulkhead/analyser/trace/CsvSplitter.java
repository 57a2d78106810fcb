package org.bulkhead.analyser.trace;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.bulkhead.runtime.api.ApiException;

/**
 * Splits delimited rows with commons-csv. It takes one row at a time, because a log has other lines between its rows.
 */
final class CsvSplitter {
    /** Of a quoted cell's further lines, so that an unclosed quotation mark does not take in the whole file. */
    private static final int MAX_CONTINUATION = 1 << 16;

    private final LineReader lines;
    private final LineReader.Feed feed;
    private final char delimiter;
    private final Iterator<CSVRecord> records;

    CsvSplitter(LineReader lines, char delimiter) throws IOException {
        this.lines = lines;
        this.delimiter = delimiter;
        feed = lines.new Feed();
        records = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .build()
                .parse(feed)
                .iterator();
    }

    /** The cells of a line that may be the header. None if it is not CSV with this delimiter. */
    List<String> header(String line) {
        feed.from(line, 0);
        try {
            return nextCells();
        } catch (UncheckedIOException notCsv) {
            return List.of();
        }
    }

    /** The cells of the row that begins with this line. A quoted cell may go on in the next lines. */
    List<String> row(String line) throws IOException {
        feed.from(line, MAX_CONTINUATION);
        try {
            return nextCells();
        } catch (UncheckedIOException e) {
            // The parser's own errors are plain IOExceptions. The others come from reading the file.
            if (e.getCause().getClass() != IOException.class) {
                throw e.getCause();
            }
            throw ApiException.invalid(
                    lines.place(),
                    "a quotation mark here or above is never closed, or is followed by text; quote the whole cell, and double the marks inside it");
        }
    }

    private List<String> nextCells() {
        String[] values = records.next().values();
        List<String> cells = new ArrayList<>(values.length);
        for (String value : values) {
            // Spreadsheets group digits with no-break spaces. A run of spaces is one delimiter.
            if (delimiter != ' ' || !value.isEmpty()) {
                cells.add(value.replace('\u00a0', ' ').replace('\u202f', ' ').strip());
            }
        }
        return cells;
    }
}
