package org.bulkhead.northbound.api;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.bulkhead.runtime.api.ApiException;

/** The rows under a header in a CSV file, with whichever delimiter a spreadsheet saved it. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class CsvTable {
    private static final String DELIMITERS = ",;\t|";
    private static final int MAX_ROWS_ABOVE_HEADER = 20;
    private static final Pattern EXCEL_HINT = Pattern.compile("^\"?sep=.\"?(?=\\R)");
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\ufeff\u200b\u001a\0"));
    /** A spreadsheet runs such a cell as a formula unless an apostrophe comes first. */
    private static final Pattern FORMULA = Pattern.compile("^(?='*[=+@\\t\\r-])");

    private static final Pattern ESCAPED_FORMULA = Pattern.compile("^'(?='*[=+@\\t\\r-])");
    /** Every cell is quoted, so that none is split where the list separator is a semicolon. */
    private static final CSVFormat EXPORT =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).build();

    public final List<String> header;
    /** By their number in the spreadsheet, without the empty ones. */
    public final Map<Long, List<String>> rows = new LinkedHashMap<>();

    public static Optional<CsvTable> read(byte[] bytes, Charset charset, Predicate<List<String>> isHeader) {
        if (bytes.length > 3
                && (bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3
                        || bytes[0] == (byte) 0xd0 && bytes[1] == (byte) 0xcf)) {
            throw ApiException.invalid("file", "this is a workbook or an archive; save the sheet as CSV");
        }
        String text;
        try {
            text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw ApiException.invalid(
                    "file",
                    "not " + charset + " text; save it as CSV UTF-8, or name its charset, such as windows-1252");
        }
        String table = EXCEL_HINT
                .matcher(CharMatcher.is('\ufeff').trimLeadingFrom(text))
                .replaceFirst("");
        for (char delimiter : DELIMITERS.toCharArray()) {
            Optional<CsvTable> sheet = parse(table, delimiter, isHeader);
            if (sheet.isPresent()) {
                return sheet;
            }
        }
        return Optional.empty();
    }

    /** For a spreadsheet: with no formula, and with a byte order mark, without which Excel misreads UTF-8. */
    public static String write(List<String> header, Stream<List<String>> rows) {
        return Stream.concat(Stream.of(header), rows)
                .map(cells -> cells.stream()
                        .map(cell -> FORMULA.matcher(cell).replaceFirst("'"))
                        .toArray())
                .map(cells -> EXPORT.format(cells) + EXPORT.getRecordSeparator())
                .collect(Collectors.joining("", "\ufeff", ""));
    }

    /** A cell as it was before {@link #write}. */
    public static String unescape(String cell) {
        return ESCAPED_FORMULA.matcher(cell).replaceFirst("");
    }

    /** A column's title without its case, spaces and punctuation. */
    public static String key(String title) {
        return title.toLowerCase(Locale.ROOT).replaceAll("[\\s\\h_:*#-]", "");
    }

    public static Charset charset(String name) {
        UserInput input = UserInput.named("charset", name);
        try {
            return Charset.forName(input.text());
        } catch (IllegalArgumentException e) {
            throw input.isNot("a charset such as windows-1251");
        }
    }

    private static Optional<CsvTable> parse(String text, char delimiter, Predicate<List<String>> isHeader) {
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(delimiter != '\t')
                .build();
        CsvTable sheet = null;
        long number = 0;
        try (CSVParser parser = format.parse(new StringReader(text))) {
            for (CSVRecord record : parser) {
                number++;
                List<String> cells = record.stream().map(PADDING::trimFrom).collect(Collectors.toList());
                if (sheet == null && isHeader.test(cells)) {
                    sheet = new CsvTable(cells);
                } else if (sheet == null && number > MAX_ROWS_ABOVE_HEADER) {
                    break;
                } else if (sheet != null
                        && !cells.equals(sheet.header)
                        && !cells.stream().allMatch(String::isEmpty)) {
                    sheet.rows.put(number, cells);
                }
            }
        } catch (IOException | UncheckedIOException e) {
            // Before the header has been found, it may just be the wrong delimiter.
            if (sheet != null) {
                throw ApiException.invalid(
                        "row " + (number + 1), "a quoted cell is not closed, or text follows its closing quote");
            }
        }
        return Optional.ofNullable(sheet);
    }
}
