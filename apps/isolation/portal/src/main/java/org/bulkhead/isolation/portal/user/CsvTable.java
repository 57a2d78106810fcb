package org.bulkhead.isolation.portal.user;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.bulkhead.runtime.api.Problem;

/** The rows under a header in a CSV file, in whatever encoding and dialect a spreadsheet saved it. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
final class CsvTable {
    private static final String DELIMITERS = ",;\t|";
    private static final int MAX_ROWS_ABOVE_HEADER = 20;
    private static final Pattern EXCEL_HINT = Pattern.compile("^\"?sep=.\"?(?=\\R)");
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\ufeff\u200b\u001a\0"));

    final Charset charset;
    final List<String> header;
    /** By their number in the spreadsheet, without the empty ones. */
    final Map<Long, List<String>> rows = new LinkedHashMap<>();

    static Optional<CsvTable> read(byte[] bytes, Optional<Charset> given, Predicate<List<String>> isHeader) {
        if (bytes.length > 3
                && (bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3
                        || bytes[0] == (byte) 0xd0 && bytes[1] == (byte) 0xcf)) {
            throw Problem.invalid("file", "this is a workbook or an archive; save the sheet as CSV");
        }
        Charset charset = given.orElseGet(() -> charsetOf(bytes));
        String text = decode(bytes, charset)
                .orElseThrow(() ->
                        Problem.invalid("file", "not " + charset + " text; save it as UTF-8, or name its charset"));
        String table = EXCEL_HINT
                .matcher(CharMatcher.is('\ufeff').trimLeadingFrom(text))
                .replaceFirst("");
        for (char delimiter : DELIMITERS.toCharArray()) {
            Optional<CsvTable> sheet = parse(table, delimiter, charset, isHeader);
            if (sheet.isPresent()) {
                return sheet;
            }
        }
        return Optional.empty();
    }

    private static Optional<CsvTable> parse(
            String text, char delimiter, Charset charset, Predicate<List<String>> isHeader) {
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
                    sheet = new CsvTable(charset, cells);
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
                throw Problem.invalid(
                        "row " + (number + 1), "a quoted cell is not closed, or text follows its closing quote");
            }
        }
        return Optional.ofNullable(sheet);
    }

    private static Charset charsetOf(byte[] bytes) {
        int start = bytes.length < 2 ? -1 : (bytes[0] & 0xff) << 8 | bytes[1] & 0xff;
        if (start == 0xfffe || start >= 0 && bytes[1] == 0) {
            return Charset.forName("UTF-16LE");
        }
        if (start == 0xfeff || start >= 0 && bytes[0] == 0) {
            return Charset.forName("UTF-16BE");
        }
        return start == 0xefbb || decode(bytes, UTF_8).isPresent() ? UTF_8 : Charset.forName("windows-1252");
    }

    private static Optional<String> decode(byte[] bytes, Charset charset) {
        try {
            return Optional.of(
                    charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }
}
