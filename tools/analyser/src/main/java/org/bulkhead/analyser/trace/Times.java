package org.bulkhead.analyser.trace;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as microseconds since the epoch. */
final class Times {
    private static final Pattern DATE_AND_TIME = Pattern.compile(
            "(\\d{1,4})([-/.])(\\d{1,2})\\2(\\d{1,4})(?:T|,? +)(\\d{1,2}):(\\d{2}):(\\d{2})(?:[.,](\\d{1,9}))?"
                    + " ?([AP]M)? ?(?:Z|UTC|([-+]\\d{2}(?::?\\d{2})?))?",
            Pattern.CASE_INSENSITIVE);
    private static final String ADVICE = "write it as 2024-04-19 08:00:00.123 or as seconds since 1970";

    private Times() {}

    /** Seconds, milliseconds, microseconds or nanoseconds: whichever gives a year before 5000. */
    static long fromEpoch(BigDecimal number) {
        int shift = 6;
        for (double size = number.doubleValue(); size >= 1e11; size /= 1000) {
            shift -= 3;
        }
        if (shift < -3) {
            throw new DateTimeException(ADVICE);
        }
        return number.movePointRight(shift).longValue();
    }

    static long parse(String text) {
        Matcher parts = DATE_AND_TIME.matcher(text);
        if (!parts.matches()) {
            throw new DateTimeException(ADVICE);
        }
        int hour = Integer.parseInt(parts.group(5));
        if (parts.group(9) != null) {
            hour = hour % 12 + (parts.group(9).equalsIgnoreCase("PM") ? 12 : 0);
        }
        long seconds = date(parts)
                .atTime(hour, Integer.parseInt(parts.group(6)), Integer.parseInt(parts.group(7)))
                .toEpochSecond(parts.group(10) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(10)));
        String fraction = parts.group(8) == null ? "" : parts.group(8);
        return seconds * 1_000_000 + Long.parseLong((fraction + "000000").substring(0, 6));
    }

    private static LocalDate date(Matcher parts) {
        int first = Integer.parseInt(parts.group(1));
        int second = Integer.parseInt(parts.group(3));
        int third = Integer.parseInt(parts.group(4));
        if (parts.group(1).length() == 4) {
            return LocalDate.of(first, second, third);
        }
        boolean dayFirst = parts.group(2).equals(".") || first > 12 || first == second;
        if (parts.group(4).length() != 4 || !dayFirst && second <= 12) {
            throw new DateTimeException("the order of day, month and year is ambiguous; " + ADVICE);
        }
        return dayFirst ? LocalDate.of(third, second, first) : LocalDate.of(third, first, second);
    }
}
