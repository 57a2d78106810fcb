package org.bulkhead.analyser.sizing;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.northbound.api.CsvTable;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.sizing.model.Measurement;
import org.bulkhead.sizing.model.ModelSelection;

/** A function's measurements, from a CSV file. */
final class ProfileCsv {
    private static final int MAX_CONFIGURATIONS = 20_000;
    private static final int MAX_BYTES = 64 << 20;
    private static final Pattern SUMMARY = Pattern.compile("(?i)(grand )?(totals?|sum|average|mean):?");
    private static final Pattern MISSING = Pattern.compile("(?i)|nan|na|n/a|null");

    final List<Measurement> measurements;
    final List<String> warnings = new ArrayList<>();
    final double[] lowest;
    final double[] highest;

    /** The last name is the output's. */
    private ProfileCsv(CsvTable table, List<String> names) {
        List<Integer> columns =
                names.stream().map(name -> columnOf(table.header, name)).collect(Collectors.toList());
        table.rows.forEach((number, row) -> {
            if (row.stream().skip(table.header.size()).anyMatch(cell -> !cell.isEmpty())) {
                throw ApiException.invalid(
                        "row " + number, "more cells than the header has; quote numbers that have a comma");
            }
        });
        Map<Long, List<String>> whole = new LinkedHashMap<>(Maps.filterValues(
                table.rows,
                row -> columns.stream()
                        .allMatch(column -> column < row.size()
                                && !MISSING.matcher(row.get(column)).matches())));
        Set<Long> lacking = Sets.difference(table.rows.keySet(), whole.keySet());
        if (!lacking.isEmpty()) {
            warnings.add(lacking.size() + " rows lack a value and are left out; the first is row "
                    + lacking.iterator().next());
        }
        Map.Entry<Long, List<String>> last = Iterables.getLast(whole.entrySet(), null);
        if (last != null
                && whole.values().stream().filter(ProfileCsv::isSummary).count() == 1
                && isSummary(last.getValue())) {
            warnings.add("row " + last.getKey() + " is left out, since it sums up the others");
            whole.remove(last.getKey());
        }
        boolean decimalComma = whole.values().stream()
                .flatMap(row -> columns.stream().map(row::get))
                .anyMatch(NumberColumn::hasDecimalComma);
        double[][] values = IntStream.range(0, names.size())
                .mapToObj(i -> NumberColumn.read(
                        names.get(i), Maps.transformValues(whole, row -> row.get(columns.get(i))), decimalComma))
                .toArray(double[][]::new);
        lowest = Stream.of(values).mapToDouble(StatUtils::min).toArray();
        highest = Stream.of(values).mapToDouble(StatUtils::max).toArray();
        int inputs = names.size() - 1;
        measurements = Measurement.group(
                IntStream.range(0, whole.size()).boxed().collect(Collectors.toList()),
                row -> Stream.of(values)
                        .limit(inputs)
                        .mapToDouble(column -> column[row])
                        .toArray(),
                row -> values[inputs][row]);
        for (int i = 0; i < names.size() && whole.size() >= ModelSelection.LEAST_CONFIGURATIONS; i++) {
            if (lowest[i] == highest[i]) {
                throw ApiException.invalid(
                        SafeText.printable(names.get(i)),
                        "it is constant, " + lowest[i] + " in every row, so nothing can be learnt "
                                + (i < inputs ? "from it; leave it out" : "of it"));
            }
        }
        if (measurements.size() < ModelSelection.LEAST_CONFIGURATIONS || measurements.size() > MAX_CONFIGURATIONS) {
            throw ApiException.invalid(
                    "rows",
                    "too " + (measurements.size() < ModelSelection.LEAST_CONFIGURATIONS ? "few" : "many")
                            + ": they have " + measurements.size()
                            + " different sets of inputs, and a fit takes " + ModelSelection.LEAST_CONFIGURATIONS
                            + " to "
                            + MAX_CONFIGURATIONS);
        }
    }

    static ProfileCsv read(Path file, Charset charset, List<String> names) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = Json.bytes(in, MAX_BYTES);
            List<String> keys = Lists.transform(names, CsvTable::key);
            // The second finds the header whose columns a message can then list.
            CsvTable table = CsvTable.read(
                            bytes,
                            charset,
                            cells -> Lists.transform(cells, CsvTable::key).containsAll(keys))
                    .or(() -> CsvTable.read(bytes, charset, cells -> cells.size() > 1))
                    .orElseThrow(() -> ApiException.invalid("file", "it has no header with the columns' names"));
            return new ProfileCsv(table, names);
        } catch (IOException e) {
            throw ApiException.invalid(
                    file.toString(), e instanceof NoSuchFileException ? "no such file" : "cannot be read: " + e);
        }
    }

    private static boolean isSummary(List<String> row) {
        return row.stream().anyMatch(SUMMARY.asMatchPredicate());
    }

    private static int columnOf(List<String> header, String name) {
        List<String> keys = header.contains(name) ? header : Lists.transform(header, CsvTable::key);
        String key = header.contains(name) ? name : CsvTable.key(name);
        if (Collections.frequency(keys, key) != 1) {
            throw ApiException.invalid(
                    SafeText.printable(name),
                    (keys.contains(key) ? "several columns have this name" : "no column has this name")
                            + "; the header is " + SafeText.printable(String.join(", ", header)));
        }
        return keys.indexOf(key);
    }
}
