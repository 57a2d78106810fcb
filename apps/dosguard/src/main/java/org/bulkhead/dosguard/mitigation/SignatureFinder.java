package org.bulkhead.dosguard.mitigation;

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
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;

/**
 * Finds the narrowest matches that cover a sender's flood. The counter table proposes the values that repeat. Its
 * cells mix all senders and can be made to collide, so a value is used only if the sender's own samples confirm it.
 */
final class SignatureFinder {
    private static final int MAX_VALUES = 4;
    private static final int MAX_MATCHES = 8;
    /** What the matches must cover together. The rest is taken for the sender's ordinary traffic. */
    private static final double COVERAGE = 0.9;
    /** Less than this share of the samples makes no value and no kind. */
    private static final double SUPPORT = 0.1;

    private SignatureFinder() {}

    /** {@code hot} is the count from which a cell proposes its value. */
    static List<FloodMatch> of(List<FrameHeaders> samples, CounterTable table, int hot) {
        List<FloodMatch> matches = new ArrayList<>();
        group(samples, sample -> FloodMatch.of(sample, field -> false)).values().stream()
                .filter(kind -> kind.size() >= SUPPORT * samples.size())
                .forEach(kind -> matches.addAll(ofKind(kind, table, hot)));
        return matches;
    }

    private static List<FloodMatch> ofKind(List<FrameHeaders> samples, CounterTable table, int hot) {
        Set<FrameField> fixed = EnumSet.noneOf(FrameField.class);
        FrameField.ALL.stream()
                .filter(field -> field != FrameField.PORT && isFixed(field, samples, table, hot))
                .forEach(fixed::add);
        while (true) {
            // Only combinations that were seen, not the product of the fields' values.
            Map<FloodMatch, List<FrameHeaders>> seen = group(samples, sample -> FloodMatch.of(sample, fixed::contains));
            seen.values().removeIf(covered -> covered.size() < SUPPORT / 2 * samples.size());
            int covered = seen.values().stream().mapToInt(List::size).sum();
            if (fixed.isEmpty() || seen.size() <= MAX_MATCHES && covered >= COVERAGE * samples.size()) {
                return List.copyOf(seen.keySet());
            }
            fixed.remove(Collections.max(
                    fixed,
                    Comparator.comparingLong((FrameField field) -> variety(field, samples))
                            .thenComparing(Comparator.naturalOrder())));
        }
    }

    private static boolean isFixed(FrameField field, List<FrameHeaders> samples, CounterTable table, int hot) {
        List<FrameHeaders> having =
                samples.stream().filter(sample -> sample.has(field)).collect(Collectors.toList());
        Map<FieldValue, List<FrameHeaders>> byValue = group(having, sample -> sample.value(field));
        byValue.keySet().removeIf(value -> table.count(field, value) < hot);
        byValue.values().removeIf(confirming -> confirming.size() < SUPPORT * samples.size());
        int covered = byValue.values().stream().mapToInt(List::size).sum();
        return !byValue.isEmpty() && byValue.size() <= MAX_VALUES && covered >= COVERAGE * having.size();
    }

    private static long variety(FrameField field, List<FrameHeaders> samples) {
        return samples.stream().map(sample -> sample.value(field)).distinct().count();
    }

    private static <K> Map<K, List<FrameHeaders>> group(List<FrameHeaders> samples, Function<FrameHeaders, K> key) {
        return samples.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }
}
