package org.bulkhead.fwoffload.learn;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/**
 * Turns a first packet into six numbered terms, one for each feature. A nominal feature has a term for each frequent
 * value and one for all the rare ones. The packet's size has one for each bin.
 */
final class FeatureEncoder {
    private static final int SIZE_BINS = 10;
    /** The thesis merges values seen fewer than 500 times, in traces of millions of flows. */
    private static final int EXAMPLES_PER_OCCURRENCE = 1_000;

    private static final int MIN_OCCURRENCES = 5;
    /** Bounds the time to train. */
    private static final int MAX_VALUES = 64;

    // The frequent values of each nominal feature. They are stored as strings.
    List<IpAddress> source = List.of();
    List<IpAddress> destination = List.of();

    @JsonSerialize(contentUsing = ToStringSerializer.class)
    List<Protocol> protocol = List.of();

    @JsonSerialize(contentUsing = ToStringSerializer.class)
    List<Integer> sourcePort = List.of();

    @JsonSerialize(contentUsing = ToStringSerializer.class)
    List<Integer> destinationPort = List.of();
    /** The largest size of each bin but the last. */
    int[] sizeLimits = {};

    /** For each nominal feature, the position of each frequent value. Built on first use. */
    private List<Map<Object, Integer>> positions;

    static FeatureEncoder of(List<TrainingExample> examples) {
        FeatureEncoder encoder = new FeatureEncoder();
        encoder.source = frequentValues(examples, connection -> connection.source);
        encoder.destination = frequentValues(examples, connection -> connection.destination);
        encoder.protocol = frequentValues(examples, connection -> connection.protocol);
        encoder.sourcePort = frequentValues(examples, connection -> connection.sourcePort);
        encoder.destinationPort = frequentValues(examples, connection -> connection.destinationPort);
        int[] sizes = examples.stream()
                .mapToInt(example -> example.firstPacketBytes)
                .sorted()
                .toArray();
        encoder.sizeLimits = IntStream.range(1, SIZE_BINS)
                .map(bin -> sizes[bin * sizes.length / SIZE_BINS])
                .distinct()
                .toArray();
        return encoder;
    }

    int size() {
        return positions().stream().mapToInt(frequent -> frequent.size() + 1).sum() + sizeLimits.length + 1;
    }

    /** In ascending order. */
    int[] terms(FiveTuple connection, int firstPacketBytes) {
        Object[] values = {
            connection.source,
            connection.destination,
            connection.protocol,
            connection.sourcePort,
            connection.destinationPort
        };
        int[] terms = new int[values.length + 1];
        int first = 0;
        for (int i = 0; i < values.length; i++) {
            Map<Object, Integer> frequent = positions().get(i);
            terms[i] = first + frequent.getOrDefault(values[i], frequent.size());
            first += frequent.size() + 1;
        }
        int bin = Arrays.binarySearch(sizeLimits, firstPacketBytes);
        terms[values.length] = first + (bin < 0 ? -bin - 1 : bin);
        return terms;
    }

    private List<Map<Object, Integer>> positions() {
        if (positions == null) {
            positions = List.of(
                    index(source), index(destination), index(protocol), index(sourcePort), index(destinationPort));
        }
        return positions;
    }

    private static Map<Object, Integer> index(List<?> values) {
        Map<Object, Integer> index = new HashMap<>();
        values.forEach(value -> index.putIfAbsent(value, index.size()));
        return index;
    }

    private static <T> List<T> frequentValues(List<TrainingExample> examples, Function<FiveTuple, T> feature) {
        int least = Math.max(MIN_OCCURRENCES, examples.size() / EXAMPLES_PER_OCCURRENCE);
        Multiset<T> seen = HashMultiset.create();
        examples.forEach(example -> seen.add(feature.apply(example.connection)));
        return seen.elementSet().stream()
                .filter(value -> seen.count(value) >= least)
                .sorted(Comparator.<T>comparingInt(seen::count).reversed().thenComparing(Object::toString))
                .limit(MAX_VALUES)
                .collect(Collectors.toList());
    }
}
