package org.bulkhead.analyser.trace;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;

/** Reads a row's cells, in each spelling that has only one meaning. A refusal names the line and the value. */
@RequiredArgsConstructor
final class FlowLogRow {
    private static final int MAX_DIGITS = 18;
    private static final Set<String> BLANKS = Set.of("", "-", "(empty)", "NA", "N/A", "n/a", "null", "NULL", "#N/A");
    private static final Pattern GROUPED = Pattern.compile("\\d{1,3}([,. '\u2019])\\d{3}(\\1\\d{3})*([.,]0+)?");
    private static final Pattern WHOLE = Pattern.compile("(\\d{1,18})([.,]0+)?");
    private static final Pattern HEX = Pattern.compile("0[xX]\\p{XDigit}{1,4}");
    private static final Pattern DECIMAL = Pattern.compile("(\\d{1,20}|\\d{0,20}[.,]\\d{1,20})([eE][-+]?\\d{1,2})?");
    private static final Pattern GROUPED_DECIMAL =
            Pattern.compile("(\\d{1,3}([,. '\u2019])\\d{3}(?:\\2\\d{3})*)(?:(?!\\2)[.,](\\d+))?");
    /** nfdump's spellings of a duration and of a large count. */
    private static final Pattern CLOCK =
            Pattern.compile("(?:(\\d{1,4})d )?(\\d{1,4}):(\\d\\d):(\\d\\d(?:\\.\\d{1,9})?)");

    private static final Pattern SCALED = Pattern.compile("(\\d{1,4}\\.\\d) ([MGT])");

    private final List<String> cells;
    private final Map<FlowColumn, Integer> columns;
    private final LineReader lines;
    private final TimestampParser times;

    /** A time without a zone is taken for UTC. Counts are of both directions. */
    FlowRecord toRecord(int protocol) {
        long start = time(FlowColumn.START);
        long duration = has(FlowColumn.DURATION) || !has(FlowColumn.END)
                ? micros(FlowColumn.DURATION) + count(FlowColumn.MICROSECONDS)
                : Math.max(0, time(FlowColumn.END) - start);
        IpAddress source = address(FlowColumn.SOURCE);
        IpAddress destination = address(FlowColumn.DESTINATION);
        if (source.version() != destination.version()) {
            throw invalid(FlowColumn.DESTINATION, "of the same IP version as the source");
        }
        // Logs put ICMP's type and code, or other things, in the port columns.
        boolean hasPorts = protocol == HeaderConstants.TCP || protocol == HeaderConstants.UDP;
        return FlowRecord.builder()
                .start(start)
                .durationMicros(duration)
                .protocol(protocol)
                .source(source)
                .destination(destination)
                .sourcePort(hasPorts ? port(FlowColumn.SOURCE_PORT) : 0)
                .destinationPort(hasPorts ? port(FlowColumn.DESTINATION_PORT) : 0)
                .packets(count(FlowColumn.PACKETS) + count(FlowColumn.PACKETS_FORWARD) + count(FlowColumn.PACKETS_BACK))
                .bytes(count(FlowColumn.BYTES) + count(FlowColumn.BYTES_FORWARD) + count(FlowColumn.BYTES_BACK))
                .tcpFlags(protocol == HeaderConstants.TCP ? TcpFlags.parse(text(FlowColumn.FLAGS)) : 0)
                .outcome(ConnectionStates.outcome(text(FlowColumn.STATE)))
                .build();
    }

    boolean has(FlowColumn column) {
        return !BLANKS.contains(text(column));
    }

    String text(FlowColumn column) {
        int at = columns.getOrDefault(column, Integer.MAX_VALUE);
        return at < cells.size() ? cells.get(at) : "";
    }

    IpAddress address(FlowColumn column) {
        long plain = plainIpv4(text(column));
        try {
            return plain >= 0 ? IpAddress.valueOf((int) plain) : IpAddress.valueOf(text(column));
        } catch (IllegalArgumentException e) {
            String advice = text(column).contains("..") ? "; nfdump prints whole ones with -6" : "";
            throw invalid(column, "an IPv4 or IPv6 address" + advice);
        }
    }

    int port(FlowColumn column) {
        String text = text(column);
        long port = text.startsWith("0") && HEX.matcher(text).matches() ? Integer.decode(text) : whole(column);
        if (port < 0 || port > 0xffff) {
            throw invalid(column, "a number from 0 to 65535; export ports as numbers, not names");
        }
        return (int) port;
    }

    long count(FlowColumn column) {
        long count = whole(column);
        if (count >= 0) {
            return count;
        }
        Matcher scaled = SCALED.matcher(text(column));
        if (!scaled.matches()) {
            throw invalid(column, "a whole number");
        }
        return new BigDecimal(scaled.group(1))
                .movePointRight(6 + 3 * "MGT".indexOf(scaled.group(2)))
                .longValue();
    }

    /** A length of time that is given in seconds. */
    long micros(FlowColumn column) {
        BigDecimal seconds = has(column) ? decimal(text(column)) : BigDecimal.ZERO;
        if (seconds == null) {
            Matcher clock = CLOCK.matcher(text(column));
            if (!clock.matches()) {
                throw invalid(column, "a number of seconds");
            }
            long days = clock.group(1) == null ? 0 : Long.parseLong(clock.group(1));
            long minutes = (days * 24 + Long.parseLong(clock.group(2))) * 60 + Long.parseLong(clock.group(3));
            seconds = new BigDecimal(clock.group(4)).add(BigDecimal.valueOf(minutes * 60));
        }
        return seconds.movePointRight(6).longValue();
    }

    long time(FlowColumn column) {
        BigDecimal number = decimal(text(column));
        try {
            return number == null ? times.parse(text(column)) : TimestampParser.fromEpoch(number);
        } catch (DateTimeException e) {
            throw invalid(column, "a time: " + e.getMessage());
        }
    }

    ApiException invalid(FlowColumn column, String expected) {
        return ApiException.invalid(
                lines.place(), "the " + column + " " + SafeText.quoted(text(column)) + " is not " + expected);
    }

    /** Negative if it is none. A count has no fraction, so a mark before three digits can only group them. */
    private long whole(FlowColumn column) {
        if (!has(column)) {
            return 0;
        }
        String text = text(column);
        long digits = digits(text, 0, text.length());
        if (digits >= 0) {
            return digits;
        }
        Matcher grouped = GROUPED.matcher(text);
        if (grouped.matches()) {
            text = text.substring(0, grouped.group(3) == null ? text.length() : grouped.start(3))
                    .replace(grouped.group(1), "");
        }
        Matcher plain = WHOLE.matcher(text);
        if (plain.matches()) {
            return Long.parseLong(plain.group(1));
        }
        BigDecimal scientific = decimal(text);
        boolean isWhole = scientific != null && scientific.stripTrailingZeros().scale() <= 0;
        return isWhole && scientific.doubleValue() < 1e18 ? scientific.longValue() : -1;
    }

    /** Null if it is none. A lone comma or point is the decimal mark, as in every exporter's seconds. */
    private static BigDecimal decimal(String text) {
        int point = text.indexOf('.');
        if (digits(text, 0, point) >= 0 && digits(text, point + 1, text.length()) >= 0) {
            return new BigDecimal(text);
        }
        if (DECIMAL.matcher(text).matches()) {
            return new BigDecimal(text.replace(',', '.'));
        }
        Matcher grouped = GROUPED_DECIMAL.matcher(text);
        if (text.length() > 40 || !grouped.matches()) {
            return null;
        }
        String fraction = grouped.group(3) == null ? "" : "." + grouped.group(3);
        return new BigDecimal(grouped.group(1).replace(grouped.group(2), "") + fraction);
    }

    /** Negative unless this part is digits alone. Nearly all cells are, and patterns take ten times as long. */
    private static long digits(String text, int from, int to) {
        long value = to > from && to - from <= MAX_DIGITS ? 0 : -1;
        for (int i = from; i < to && value >= 0; i++) {
            int digit = text.charAt(i) - '0';
            value = digit >= 0 && digit <= 9 ? value * 10 + digit : -1;
        }
        return value;
    }

    /** Negative unless it is four numbers without leading zeros. */
    private static long plainIpv4(String text) {
        long address = 0;
        for (int octet = 0, from = 0; octet < 4; octet++) {
            int to = octet == 3 ? text.length() : text.indexOf('.', from);
            long value = digits(text, from, to);
            if (value < 0 || value > 0xff || to - from > 1 && text.charAt(from) == '0') {
                return -1;
            }
            address = address << 8 | value;
            from = to + 1;
        }
        return address;
    }
}
