package org.bulkhead.analyser.trace;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The times of one log, as microseconds since the epoch. */
final class TimestampParser {
    private static final Pattern DATE_AND_TIME = Pattern.compile(
            "(\\d{1,4})([-/.])(\\d{1,2})\\2(\\d{1,4})(?:T|,? +)(\\d{1,2}):(\\d{2}):(\\d{2})(?:[.,](\\d{1,9}))?"
                    + " ?([AP]M)? ?(?:Z|UTC|([-+]\\d{2}(?::?\\d{2})?))?",
            Pattern.CASE_INSENSITIVE);
    private static final String ADVICE = "write it as 2024-04-19 08:00:00.123 or as seconds since 1970";

    static final String AMBIGUOUS = "the order of day, month and year is ambiguous; " + ADVICE;

    private static final Pattern TIME_OF_DAY = Pattern.compile("\\d{1,2}:\\d{2}:\\d{2}([.,]\\d{1,9})?");
    private static final long DAY = 86_400_000_000L;

    /** For each date that could be read only one way, whether its day came first. */
    private final Set<Boolean> orders = new HashSet<>();

    private boolean assumesDayFirst;
    private boolean assumed;
    private Long lastTimeOfDay;

    /** Says how a date such as 01/02/2024 is read from now on. */
    void assume(boolean dayFirst) {
        assumesDayFirst = dayFirst;
        assumed = false;
    }

    boolean hasAssumed() {
        return assumed;
    }

    /** Empty unless the log's dates have shown one order, and only one. */
    Optional<Boolean> isDayFirst() {
        return orders.stream().findAny().filter(any -> orders.size() == 1);
    }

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

    long parse(String text) {
        if (TIME_OF_DAY.matcher(text).matches()) {
            // Argus's default has no date, so the day is the one that puts it nearest to the time before.
            long time = parse("1970-01-02 " + text);
            long days = lastTimeOfDay == null ? 0 : Math.floorDiv(lastTimeOfDay - time + DAY / 2, DAY);
            lastTimeOfDay = time + days * DAY;
            return lastTimeOfDay;
        }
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

    private LocalDate date(Matcher parts) {
        int first = Integer.parseInt(parts.group(1));
        int second = Integer.parseInt(parts.group(3));
        int third = Integer.parseInt(parts.group(4));
        if (parts.group(1).length() == 4) {
            return LocalDate.of(first, second, third);
        }
        if (parts.group(4).length() != 4) {
            throw new DateTimeException(AMBIGUOUS);
        }
        boolean dayFirst = true;
        if (!parts.group(2).equals(".") && first != second) {
            boolean certain = first > 12 || second > 12;
            dayFirst = certain ? first > 12 : assumesDayFirst;
            assumed |= !certain;
            if (certain) {
                orders.add(dayFirst);
            }
        }
        return dayFirst ? LocalDate.of(third, second, first) : LocalDate.of(third, first, second);
    }
}
