package org.bulkhead.sizing.model;

import com.google.common.collect.Ordering;
import com.google.common.primitives.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.stat.StatUtils;

/** The runs of one configuration. */
@RequiredArgsConstructor
public final class Measurement {
    public final double[] inputs;
    public final double[] runs;

    /** Joins the runs that have the same inputs. Their order makes no difference. */
    public static <T> List<Measurement> group(
            Collection<T> runs, Function<T, double[]> inputs, ToDoubleFunction<T> output) {
        Map<double[], List<Double>> outputs = new TreeMap<>(Arrays::compare);
        runs.forEach(run -> outputs.computeIfAbsent(inputs.apply(run), any -> new ArrayList<>())
                .add(output.applyAsDouble(run)));
        return outputs.entrySet().stream()
                .map(each -> new Measurement(
                        each.getKey(), Doubles.toArray(Ordering.natural().sortedCopy(each.getValue()))))
                .collect(Collectors.toList());
    }

    double mean() {
        return StatUtils.mean(runs);
    }
}
