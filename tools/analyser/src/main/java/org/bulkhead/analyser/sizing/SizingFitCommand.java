package org.bulkhead.analyser.sizing;

import com.google.common.primitives.Doubles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.analyser.CommandOutput;
import org.bulkhead.northbound.api.ChartAxis;
import org.bulkhead.northbound.api.CsvTable;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.sizing.api.Estimate;
import org.bulkhead.sizing.api.ModelScore;
import org.bulkhead.sizing.model.ModelSelection;
import picocli.CommandLine;

@CommandLine.Command(
        name = "fit",
        description = "Fits several models to a function's measurements, and chooses by cross-validation.")
final class SizingFitCommand implements Runnable {
    private static final int MAX_INPUTS = 8;

    @CommandLine.Parameters(paramLabel = "SAMPLES.csv", description = "One run on each row, under a header.")
    private Path file;

    @CommandLine.Option(
            names = "--inputs",
            paramLabel = "COLUMN",
            split = ",",
            required = true,
            description = "The load first, and then the rest of the workload and the resources.")
    private List<String> inputs;

    @CommandLine.Option(
            names = "--output",
            paramLabel = "COLUMN",
            required = true,
            description = "What to predict, such as a latency.")
    private String predicted;

    @CommandLine.Option(
            names = "--at",
            paramLabel = "VALUE",
            split = ",",
            description = "Also predict for these values of the inputs.")
    private List<String> at = new ArrayList<>();

    @CommandLine.Option(names = "--charset", description = "The file's encoding, if it is not UTF-8.")
    private String charset = "UTF-8";

    @CommandLine.Mixin
    private CommandOutput output;

    @RequiredArgsConstructor
    static final class FitReport {
        final List<ModelScore> models;
        final String chosen;
        final double meanRmse;
        final int configurations;
        final Optional<Estimate> prediction;
        final List<String> warnings;
    }

    @Override
    public void run() {
        List<String> names = Stream.concat(inputs.stream(), Stream.of(predicted))
                .map(String::strip)
                .collect(Collectors.toList());
        if (inputs.size() > MAX_INPUTS || Set.copyOf(names).size() < names.size()) {
            throw ApiException.invalid(
                    "--inputs", "it takes up to " + MAX_INPUTS + " columns, each once, and not the output");
        }
        ProfileCsv profile = ProfileCsv.read(file, CsvTable.charset(charset), names);
        ModelSelection selection = ModelSelection.byDifference(profile.measurements);
        ModelScore best = selection.models.get(0);
        if (best.rmse >= selection.meanRmse) {
            profile.warnings.add(
                    "no model does better than guessing the mean, so these inputs do not explain " + predicted);
        }
        profile.warnings.forEach(warning -> output.note("warning: " + warning));
        Optional<Estimate> estimate = at.isEmpty() ? Optional.empty() : Optional.of(predict(profile, selection));
        List<String> lines =
                new ArrayList<>(List.of(profile.measurements.size() + " configurations; RMSE on those left out:"));
        selection.models.forEach(
                model -> lines.add(String.format("  %-22s%s", model.name, ChartAxis.number(model.rmse))));
        lines.addAll(List.of(
                String.format("  %-22s%s", "the mean", ChartAxis.number(selection.meanRmse)), "chosen: " + best.name));
        estimate.ifPresent(each -> lines.add(predicted + ": " + ChartAxis.number(each.value) + ", from "
                + ChartAxis.number(each.low) + " to " + ChartAxis.number(each.high)));
        output.print(
                Json.tree(new FitReport(
                        selection.models,
                        best.name,
                        selection.meanRmse,
                        profile.measurements.size(),
                        estimate,
                        profile.warnings)),
                lines);
    }

    private Estimate predict(ProfileCsv profile, ModelSelection selection) {
        double[] values = at.stream()
                .map(value -> Doubles.tryParse(value.strip()))
                .mapToDouble(value -> value == null ? Double.NaN : value)
                .filter(Double::isFinite)
                .toArray();
        if (at.size() != inputs.size() || values.length != at.size()) {
            throw ApiException.invalid("--at", "it takes one number for each of " + String.join(", ", inputs));
        }
        return selection
                .predict(values)
                .orElseThrow(() -> ApiException.invalid(
                        "--at",
                        "this is outside what was measured, which lies within "
                                + IntStream.range(0, values.length)
                                        .mapToObj(i -> inputs.get(i) + " " + ChartAxis.number(profile.lowest[i])
                                                + " to " + ChartAxis.number(profile.highest[i]))
                                        .collect(Collectors.joining(", "))));
    }
}
