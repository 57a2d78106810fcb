package org.bulkhead.sizing.plan;

import com.google.common.collect.Lists;
import com.google.common.collect.Range;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.sizing.api.Allocation;
import org.bulkhead.sizing.api.ChainMeasurement;
import org.bulkhead.sizing.api.Estimate;
import org.bulkhead.sizing.api.Recommendation;
import org.bulkhead.sizing.api.ServiceChain;
import org.bulkhead.sizing.api.Workload;
import org.bulkhead.sizing.model.GaussianProcess;
import org.bulkhead.sizing.model.Measurement;
import org.bulkhead.sizing.model.PerformanceModel;

/** Predicts a chain by its slowest function on its own, corrected by what the chain has really done nearby. */
final class ChainModel {
    /** The prediction must stay this far under the limit. */
    private static final double HEADROOM = 0.92;
    /** From one CPU share that is tried to the next. */
    private static final double CPU_STEP = 1.04;

    /** What the chain did under an allocation. */
    @RequiredArgsConstructor
    static final class ChainObservation {
        final ChainMeasurement measured;
        final List<Allocation> allocation;
    }

    /** One way to run one function. */
    @RequiredArgsConstructor
    private static final class Option {
        final Allocation allocation;
        final Estimate alone;
    }

    private final ServiceChain chain;
    private final List<ProfileModel> functions;
    private final PerformanceModel correction;

    ChainModel(ServiceChain chain, List<ProfileModel> functions, List<ChainObservation> observations) {
        this.chain = chain;
        this.functions = functions;
        List<Measurement> ratios = observations.stream()
                .flatMap(seen -> slowest(seen.measured, seen.allocation).stream()
                        .map(alone -> new Measurement(
                                place(seen.measured, seen.allocation),
                                new double[] {Math.log(seen.measured.p95Millis / alone.value)})))
                .collect(Collectors.toList());
        correction = ratios.isEmpty() ? any -> 0 : GaussianProcess.fitLocally(ratios);
    }

    /** Takes the least and the most instances of each function. Throws if nothing within the bounds and the profiles keeps the limit. */
    Recommendation cheapest(Workload workload, List<Range<Integer>> counts) {
        List<List<Option>> options = IntStream.range(0, functions.size())
                .mapToObj(index -> optionsOf(index, workload, counts.get(index)))
                .collect(Collectors.toList());
        // The slowest function decides, so the best allocation gives them all the same budget.
        return options.stream()
                .flatMap(List::stream)
                .map(option -> option.alone.value)
                .flatMap(budget -> within(budget, options, workload).stream())
                .filter(found -> found.p95Millis.value <= HEADROOM * chain.limitMillis)
                .min(Comparator.comparingInt(found -> found.totalCpuPercent))
                .orElseThrow(() -> ApiException.conflict("no allocation within the bounds and the profiles keeps "
                        + chain.limitMillis + " ms for " + workload));
    }

    private Optional<Recommendation> within(double budget, List<List<Option>> options, Workload workload) {
        List<Option> chosen = options.stream()
                .flatMap(own -> own.stream()
                        .filter(option -> option.alone.value <= budget)
                        .limit(1))
                .collect(Collectors.toList());
        if (chosen.size() < options.size()) {
            return Optional.empty();
        }
        List<Allocation> allocation = List.copyOf(Lists.transform(chosen, option -> option.allocation));
        Estimate alone = Collections.max(chosen, Comparator.comparingDouble(option -> option.alone.value)).alone;
        return Optional.of(new Recommendation(
                workload,
                allocation,
                Allocation.costOf(allocation),
                alone.times(Math.exp(correction.predict(place(workload, allocation))))));
    }

    /** Cheapest first. */
    private List<Option> optionsOf(int index, Workload workload, Range<Integer> counts) {
        ServiceChain.ChainFunction function = chain.functions.get(index);
        ProfileModel model = functions.get(index);
        int least = Math.max(function.minCpuPercent, (int) model.lowest[model.lowest.length - 1]);
        int most = Math.min(function.maxCpuPercent, (int) model.highest[model.highest.length - 1]);
        List<Option> options = new ArrayList<>();
        for (int count = counts.lowerEndpoint(); count <= counts.upperEndpoint(); count++) {
            for (int cpu = most; cpu >= least; cpu = cpu == least ? 0 : Math.max(least, (int) (cpu / CPU_STEP))) {
                Allocation allocation = new Allocation(count, cpu);
                double[] inputs = model.inputsFor(workload, allocation);
                model.predict(inputs)
                        .filter(any -> !model.isSaturated(inputs))
                        .ifPresent(alone -> options.add(new Option(allocation, alone)));
            }
        }
        if (options.isEmpty()) {
            throw ApiException.conflict(workload + " saturate " + function.profile
                    + " within its bounds, or are outside what was measured, which lies within " + model.range());
        }
        options.sort(Comparator.comparingInt(option -> Allocation.costOf(List.of(option.allocation))));
        return options;
    }

    /** Empty if a function is outside its profile or saturated, since nothing can be learnt from that. */
    private Optional<Estimate> slowest(Workload workload, List<Allocation> allocation) {
        List<Estimate> each = new ArrayList<>();
        for (int index = 0; index < functions.size(); index++) {
            ProfileModel model = functions.get(index);
            double[] inputs = model.inputsFor(workload, allocation.get(index));
            model.predict(inputs).filter(any -> !model.isSaturated(inputs)).ifPresent(each::add);
        }
        return each.size() < functions.size()
                ? Optional.empty()
                : each.stream().max(Comparator.comparingDouble(estimate -> estimate.value));
    }

    /** A tenfold change is a distance of 1. */
    private static double[] place(Workload workload, List<Allocation> allocation) {
        return IntStream.concat(
                        IntStream.of(workload.rate, workload.size, workload.flows),
                        allocation.stream().mapToInt(each -> each.instances * each.cpuPercent))
                .mapToDouble(Math::log10)
                .toArray();
    }
}
