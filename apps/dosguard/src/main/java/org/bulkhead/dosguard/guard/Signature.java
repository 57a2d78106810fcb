package org.bulkhead.dosguard.guard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.dosguard.count.Field;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.dosguard.count.Value;

/**
 * Finds the narrowest matches that cover a sender's flood. The counter table proposes the values that repeat. Its
 * cells mix all senders and can be made to collide, so a value holds only if the sender's own samples bear it out.
 */
final class Signature {
    private static final int MAX_VALUES = 4;
    private static final int MAX_MATCHES = 8;
    /** What the matches must cover together. The rest is taken for the sender's ordinary traffic. */
    private static final double COVERAGE = 0.9;
    /** Less than this share of the samples makes no value and no kind. */
    private static final double SUPPORT = 0.1;

    private Signature() {}

    /** {@code hot} is the count from which a cell proposes its value. */
    static List<Match> of(List<Headers> samples, CounterTable table, int hot) {
        List<Match> matches = new ArrayList<>();
        group(samples, sample -> Match.of(sample, field -> false)).values().stream()
                .filter(kind -> kind.size() >= SUPPORT * samples.size())
                .forEach(kind -> matches.addAll(ofKind(kind, table, hot)));
        return matches;
    }

    private static List<Match> ofKind(List<Headers> samples, CounterTable table, int hot) {
        Set<Field> fixed = EnumSet.noneOf(Field.class);
        Field.ALL.stream()
                .filter(field -> field != Field.PORT && isFixed(field, samples, table, hot))
                .forEach(fixed::add);
        while (true) {
            // Only combinations that were seen, not the product of the fields' values.
            Map<Match, List<Headers>> seen = group(samples, sample -> Match.of(sample, fixed::contains));
            seen.values().removeIf(covered -> covered.size() < SUPPORT / 2 * samples.size());
            int covered = seen.values().stream().mapToInt(List::size).sum();
            if (fixed.isEmpty() || seen.size() <= MAX_MATCHES && covered >= COVERAGE * samples.size()) {
                return List.copyOf(seen.keySet());
            }
            fixed.remove(Collections.max(
                    fixed,
                    Comparator.comparingLong((Field field) -> variety(field, samples))
                            .thenComparing(Comparator.naturalOrder())));
        }
    }

    private static boolean isFixed(Field field, List<Headers> samples, CounterTable table, int hot) {
        List<Headers> having =
                samples.stream().filter(sample -> sample.has(field)).collect(Collectors.toList());
        Map<Value, List<Headers>> byValue = group(having, sample -> sample.value(field));
        byValue.keySet().removeIf(value -> table.count(field, value) < hot);
        byValue.values().removeIf(confirming -> confirming.size() < SUPPORT * samples.size());
        int covered = byValue.values().stream().mapToInt(List::size).sum();
        return !byValue.isEmpty() && byValue.size() <= MAX_VALUES && covered >= COVERAGE * having.size();
    }

    private static long variety(Field field, List<Headers> samples) {
        return samples.stream().map(sample -> sample.value(field)).distinct().count();
    }

    private static <K> Map<K, List<Headers>> group(List<Headers> samples, Function<Headers, K> key) {
        return samples.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
