package org.bulkhead.sizing.web;

import com.google.common.primitives.Ints;
import java.util.Collections;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.SvgChart;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.sizing.api.ProfileSample;
import org.bulkhead.sizing.api.SizingService;
import org.bulkhead.sizing.api.WorkingPoint;

/** A cut through a profile's surface at one rate and size: latency over CPU, with a line for each number of flows. */
final class ProfileChart {
    private static final int STEPS = 24;
    private static final List<SvgChart.Color> COLORS = List.of(
            SvgChart.Color.BLUE, SvgChart.Color.GREEN, SvgChart.Color.AMBER, SvgChart.Color.PINK, SvgChart.Color.SKY);

    private final SizingService sizing;
    private final String name;
    private final Optional<WorkingPoint> working;
    private final List<ProfileSample> samples;

    ProfileChart(SizingService sizing, String name, Optional<WorkingPoint> working) {
        this.sizing = sizing;
        this.name = name;
        this.working = working;
        samples = sizing.profile(name).samples;
    }

    SvgChart draw() {
        if (samples.isEmpty()) {
            throw ApiException.conflict("profile: " + name + " has no samples yet");
        }
        WorkingPoint cut = working.orElse(Collections.max(
                        samples,
                        Comparator.comparingInt((ProfileSample each) -> each.size)
                                .thenComparingInt(each -> -each.rate)))
                .copyTo(new WorkingPoint());
        cut.rate = within(cut.rate, each -> each.rate);
        cut.size = within(cut.size, each -> each.size);
        int nearestSize =
                Collections.min(samples, Comparator.comparingInt(each -> Math.abs(each.size - cut.size))).size;
        List<ProfileSample> shown =
                samples.stream().filter(each -> each.size == nearestSize).collect(Collectors.toList());
        int least = within(0, each -> each.cpuPercent);
        int most = within(Integer.MAX_VALUE, each -> each.cpuPercent);
        double[] cpus = IntStream.rangeClosed(0, STEPS)
                .mapToDouble(step -> least + (most - least) * step / STEPS)
                .distinct()
                .toArray();
        SvgChart chart = new SvgChart(
                        "Profile of " + name,
                        720,
                        300,
                        ChartAxis.linear(least, most).label("CPU, in percent of a core"),
                        ChartAxis.rounded(
                                0,
                                shown.stream()
                                        .mapToDouble(each -> each.p95Millis)
                                        .max()
                                        .orElseThrow()))
                .heading("p95 in ms, at " + cut.rate + " requests a second of " + cut.size + " bytes");
        List<Integer> flows =
                samples.stream().map(each -> each.flows).distinct().sorted().collect(Collectors.toList());
        for (int line = 0; line < flows.size(); line += 1 + (flows.size() - 1) / COLORS.size()) {
            SvgChart.Color color = COLORS.get(line * COLORS.size() / flows.size());
            cut.flows = flows.get(line);
            chart.line(
                    cut.flows + " flows",
                    color,
                    SvgChart.Stroke.SOLID,
                    cpus,
                    DoubleStream.of(cpus).map(cpu -> predict(cut, (int) cpu)).toArray());
            shown.stream()
                    .filter(each -> each.flows == cut.flows)
                    .forEach(each -> chart.dot(
                            color,
                            each.cpuPercent,
                            each.p95Millis,
                            ChartAxis.number(each.p95Millis) + " ms at " + each));
        }
        working.ifPresent(point -> {
            cut.flows = within(point.flows, each -> each.flows);
            double latency = predict(cut, point.cpuPercent);
            chart.marker(point.cpuPercent);
            if (!Double.isNaN(latency)) {
                chart.legend("working point", SvgChart.Color.BAD)
                        .dot(SvgChart.Color.BAD, point.cpuPercent, latency, point.toString());
            }
        });
        return chart;
    }

    private int within(int value, ToIntFunction<ProfileSample> axis) {
        IntSummaryStatistics measured = samples.stream().mapToInt(axis).summaryStatistics();
        return Ints.constrainToRange(value, measured.getMin(), measured.getMax());
    }

    /** NaN where the model refuses. */
    private double predict(WorkingPoint point, int cpuPercent) {
        point.cpuPercent = cpuPercent;
        try {
            return sizing.predict(name, point).value;
        } catch (ApiException refused) {
            return Double.NaN;
        }
    }
}
