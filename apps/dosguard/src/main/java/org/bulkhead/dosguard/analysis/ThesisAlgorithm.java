package org.bulkhead.dosguard.analysis;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;

/**
 * Algorithms 1 and 2 of the thesis to the letter, with its window and threshold, as a baseline. It protects nothing:
 * ordinary traffic makes it block a protocol or a server.
 */
public final class ThesisAlgorithm {
    public static final int WINDOW_MILLIS = 5_000;
    private static final int THRESHOLD = 20;
    private static final int MAX_RULES = 1_000;

    private final CounterTable table = new CounterTable();

    public void count(FrameHeaders headers) {
        table.count(headers);
    }

    /** Ends a window. Gives a drop rule for each combination of the values whose cells reached the threshold. */
    public List<Map<FrameField, FieldValue>> closeWindow() {
        List<Map<FrameField, FieldValue>> rules = List.of(Map.of());
        for (FrameField field : FrameField.ALL) {
            List<FieldValue> values = table.reaching(field, THRESHOLD);
            if (!values.isEmpty()) {
                rules = rules.stream()
                        .flatMap(rule -> values.stream().map(value -> with(rule, field, value)))
                        .limit(MAX_RULES)
                        .collect(Collectors.toList());
            }
        }
        table.reset();
        return rules.get(0).isEmpty() ? List.of() : rules;
    }

    private static Map<FrameField, FieldValue> with(
            Map<FrameField, FieldValue> rule, FrameField field, FieldValue value) {
        Map<FrameField, FieldValue> more = new EnumMap<>(FrameField.class);
        more.putAll(rule);
        more.put(field, value);
        return more;
    }
}
