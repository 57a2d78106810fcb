package org.bulkhead.analyser.sizing;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.regex.Pattern;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** Reads a column's numbers, with whichever decimal mark the file's numbers as a whole show. */
final class NumberColumn {
    private static final Pattern GROUPED_BY_COMMAS = Pattern.compile("[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\\.[0-9]*)?");
    private static final Pattern GROUPED_BY_POINTS = Pattern.compile("[+-]?[1-9][0-9]{0,2}(\\.[0-9]{3})+(,[0-9]*)?");
    private static final Pattern NUMBER = Pattern.compile("[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]{1,2})?");
    private static final Pattern AMBIGUOUS = Pattern.compile("[+-]?[1-9][0-9]{0,2},[0-9]{3}");
    private static final Pattern GROUP_SPACE = Pattern.compile("(?<=[0-9])[\\h'](?=[0-9]{3})");

    private NumberColumn() {}

    static boolean hasDecimalComma(String cell) {
        return plain(cell).contains(",")
                && !GROUPED_BY_COMMAS.matcher(plain(cell)).matches();
    }

    /** The cells are by row number, and none is empty. */
    static double[] read(String name, Map<Long, String> cells, boolean decimalComma) {
        Map<Long, String> plain = Maps.transformValues(cells, NumberColumn::plain);
        boolean settled = decimalComma
                || plain.values().stream()
                        .anyMatch(cell -> cell.contains(".") || cell.indexOf(',') != cell.lastIndexOf(','));
        return plain.entrySet().stream()
                .mapToDouble(cell -> {
                    String text = cell.getValue();
                    String place = "row " + cell.getKey() + ", " + SafeText.printable(name);
                    if (!settled && AMBIGUOUS.matcher(text).matches()) {
                        throw ApiException.invalid(
                                place, text + " is ambiguous; write it with a decimal point, or without the separator");
                    }
                    String number = decimalComma
                            ? (GROUPED_BY_POINTS.matcher(text).matches()
                                            ? text.replace(".", "")
                                            : text.replace('.', '?'))
                                    .replace(',', '.')
                            : text.replace(",", "");
                    if (!NUMBER.matcher(number).matches()) {
                        throw ApiException.invalid(
                                place,
                                SafeText.quoted(cells.get(cell.getKey())) + " is not a number"
                                        + (decimalComma ? " with a decimal comma, as others in the file have" : ""));
                    }
                    return Double.parseDouble(number);
                })
                .toArray();
    }

    private static String plain(String cell) {
        return GROUP_SPACE.matcher(cell).replaceAll("").replace('\u2212', '-');
    }
}
