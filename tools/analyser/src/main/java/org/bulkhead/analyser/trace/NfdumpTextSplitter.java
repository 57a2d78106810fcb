package org.bulkhead.analyser.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Splits nfdump's tables for people: {@code -o line}, {@code long}, and {@code fmt:} with spaces or commas. */
final class NfdumpTextSplitter {
    private static final Pattern HEADING = Pattern.compile(
            "Date (?:first seen|last seen|flow start|flow end)|(?:X-)?(?:Src|Dst) (?:IP Addr(?::Port)?|\\S+)"
                    + "|(?:In|Out) (?:Pkt|Byte)|\\S+");
    /** A date and its time, a duration in days, or a number and its multiplier, are one cell. */
    private static final Pattern CELL =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d [\\d:.]+|\\d+d [\\d:.]+|[\\d.]+ [MGT]\\b|[^\\s,]+");

    private static final Pattern ENDPOINT = Pattern.compile("([\\d.]+):([\\d.]+)|(.*:.*?)\\.(\\d+(?:\\.\\d+)?)");

    private final List<String> printed;

    NfdumpTextSplitter(String header) {
        printed = all(HEADING, header);
    }

    static boolean isHeader(String line) {
        return line.startsWith("Date f") && line.contains("  Src IP Addr");
    }

    List<String> headings() {
        List<String> headings = new ArrayList<>();
        for (String heading : printed) {
            headings.add(heading.replace(":Port", ""));
            if (heading.endsWith(":Port")) {
                headings.add(heading.replace("IP Addr:Port", "Pt"));
            }
        }
        return headings;
    }

    List<String> cells(String line) {
        List<String> words =
                isHeader(line) ? List.of() : all(CELL, line.replace("<->", " ").replace("->", " "));
        List<String> cells = new ArrayList<>();
        for (int i = 0; i < Math.min(words.size(), printed.size()); i++) {
            Matcher endpoint = ENDPOINT.matcher(words.get(i));
            if (!printed.get(i).endsWith(":Port")) {
                cells.add(words.get(i));
            } else if (endpoint.matches()) {
                int first = endpoint.group(1) == null ? 3 : 1;
                cells.addAll(List.of(endpoint.group(first), endpoint.group(first + 1)));
            } else {
                cells.addAll(List.of(words.get(i), ""));
            }
        }
        return cells;
    }

    private static List<String> all(Pattern pattern, String line) {
        return pattern.matcher(line).results().map(MatchResult::group).collect(Collectors.toList());
    }
}
