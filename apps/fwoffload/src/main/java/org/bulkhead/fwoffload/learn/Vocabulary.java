package org.bulkhead.fwoffload.learn;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;

/**
 * Turns a first packet into six numbered terms, one for each feature. A nominal feature has a term for each frequent
 * value and one for all the rare ones. The packet's size has one for each bin.
 */
final class Vocabulary {
    @RequiredArgsConstructor
    private enum Nominal {
        SOURCE("source", connection -> connection.source, Addresses::address),
        DESTINATION("destination", connection -> connection.destination, Addresses::address),
        PROTOCOL("protocol", connection -> connection.protocol, in -> in.oneOf(Protocol.class)),
        SOURCE_PORT("sourcePort", connection -> connection.sourcePort, in -> in.integer(0, 0xffff)),
        DESTINATION_PORT("destinationPort", connection -> connection.destinationPort, in -> in.integer(0, 0xffff));

        final String field;
        final Function<FiveTuple, Object> value;
        final Function<Input, Object> reader;
    }

    private static final Nominal[] NOMINALS = Nominal.values();
    private static final int SIZE_BINS = 10;
    /** The thesis merges values seen fewer than 500 times, in traces of millions of flows. */
    private static final int EXAMPLES_PER_OCCURRENCE = 1_000;

    private static final int MIN_OCCURRENCES = 5;
    /** Bounds the time to train. */
    private static final int MAX_VALUES = 64;

    private final List<Map<Object, Integer>> frequent = new ArrayList<>();
    private final int[] rare = new int[NOMINALS.length];
    /** The largest size of each bin but the last. */
    private final int[] sizeLimits;

    private final int firstBin;

    private Vocabulary(Function<Nominal, List<Object>> values, int[] sizeLimits) {
        int next = 0;
        for (Nominal nominal : NOMINALS) {
            Map<Object, Integer> terms = new LinkedHashMap<>();
            for (Object value : values.apply(nominal)) {
                terms.put(value, next++);
            }
            frequent.add(terms);
            rare[nominal.ordinal()] = next++;
        }
        this.sizeLimits = sizeLimits;
        firstBin = next;
    }

    static Vocabulary of(List<Example> examples) {
        int[] sizes = examples.stream()
                .mapToInt(example -> example.firstPacketBytes)
                .sorted()
                .toArray();
        int[] limits = IntStream.range(1, SIZE_BINS)
                .map(bin -> sizes[bin * sizes.length / SIZE_BINS])
                .distinct()
                .toArray();
        return new Vocabulary(nominal -> frequentValues(examples, nominal), limits);
    }

    static Vocabulary read(Input in) {
        int[] limits = in.field("sizeLimits").list(SIZE_BINS, size -> size.integer(0, Integer.MAX_VALUE)).stream()
                .mapToInt(size -> size)
                .toArray();
        return new Vocabulary(nominal -> in.field(nominal.field).list(MAX_VALUES, nominal.reader), limits);
    }

    int size() {
        return firstBin + sizeLimits.length + 1;
    }

    /** In ascending order. */
    int[] terms(FiveTuple connection, int firstPacketBytes) {
        int[] terms = new int[NOMINALS.length + 1];
        for (int i = 0; i < NOMINALS.length; i++) {
            Integer term = frequent.get(i).get(NOMINALS[i].value.apply(connection));
            terms[i] = term == null ? rare[i] : term;
        }
        int bin = Arrays.binarySearch(sizeLimits, firstPacketBytes);
        terms[NOMINALS.length] = firstBin + (bin < 0 ? -bin - 1 : bin);
        return terms;
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object();
        for (Nominal nominal : NOMINALS) {
            json.set(nominal.field, Json.strings(frequent.get(nominal.ordinal()).keySet()));
        }
        return json.set("sizeLimits", Json.array(() -> Arrays.stream(sizeLimits).iterator(), IntNode::new));
    }

    private static List<Object> frequentValues(List<Example> examples, Nominal nominal) {
        int least = Math.max(MIN_OCCURRENCES, examples.size() / EXAMPLES_PER_OCCURRENCE);
        Multiset<Object> seen = HashMultiset.create();
        examples.forEach(example -> seen.add(nominal.value.apply(example.connection)));
        return seen.elementSet().stream()
                .filter(value -> seen.count(value) >= least)
                .sorted(Comparator.comparingInt(seen::count).reversed().thenComparing(Object::toString))
                .limit(MAX_VALUES)
                .collect(Collectors.toList());
    }
}
