package org.bulkhead.analyser.routing;

import static com.google.common.base.Preconditions.checkArgument;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import lombok.RequiredArgsConstructor;
import org.bulkhead.analyser.CommandOutput;
import org.bulkhead.analyser.trace.TextFile;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import picocli.CommandLine;

@CommandLine.Command(
        name = "replay",
        description = "Routes traffic matrices by forecast, beside shortest paths, EWMA and the optimum.")
final class RoutingReplayCommand implements Runnable {
    private static final int MAX_VALUES = 20_000_000;

    @RequiredArgsConstructor
    enum Unit {
        /** 100 bytes in five minutes. */
        ABILENE(100 * 8 / 300.0 / 1_000),
        BPS(0.001),
        KBPS(1),
        MBPS(1_000);

        final double kbps;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @CommandLine.Parameters(index = "0", paramLabel = "TOPOLOGY", description = "One directed link on each line.")
    private Path topology;

    @CommandLine.Parameters(
            index = "1",
            paramLabel = "MATRICES",
            description = "One matrix on each line, row by row; may be gzipped.")
    private Path matrices;

    @CommandLine.Option(
            names = "--unit",
            description = "Of the matrices: abilene, which is the default, bps, kbps or mbps.")
    private String unit = Unit.ABILENE.toString();

    @CommandLine.Option(names = "--seconds", description = "From one matrix to the next. The default is 300.")
    private String seconds = "300";

    @CommandLine.Mixin
    private CommandOutput output;

    @Override
    public void run() {
        double kbps = UserInput.named("--unit", unit).oneOf(Unit.class).kbps;
        int apart = UserInput.named("--seconds", seconds).integer(1, 86_400);
        Backbone backbone = Backbone.read(topology);
        int size = backbone.nodes * backbone.nodes;
        List<double[]> demands = new ArrayList<>();
        TextFile.read(matrices, words -> {
            checkArgument(
                    words.size() == size,
                    "%s values, where the topology's %s nodes need %s",
                    words.size(),
                    backbone.nodes,
                    size);
            checkArgument(demands.size() < MAX_VALUES / size, "more than the limit of %s values", MAX_VALUES);
            demands.add(words.stream()
                    .mapToDouble(word -> kbps * TextFile.number(word))
                    .toArray());
        });
        if (demands.size() < 2) {
            throw ApiException.invalid(
                    matrices.toString(), "a forecast needs two matrices or more, and it has " + demands.size());
        }
        RoutingReplay replay = new RoutingReplay(backbone, demands, apart);
        List<String> lines = new ArrayList<>(List.of(
                replay.matrices + " matrices, in the unit " + unit, "", "busiest link   mean  highest  buckets moved"));
        replay.strategies.forEach((name, each) -> lines.add(String.format(
                Locale.ROOT,
                "%-10s %7.2f%% %7.2f%%  %s",
                name,
                100 * each.meanPeakUtilization,
                100 * each.maxPeakUtilization,
                Objects.toString(each.bucketsMoved, ""))));
        lines.addAll(List.of("", "error of a link's forecast"));
        replay.forecastErrors.forEach(
                (name, error) -> lines.add(String.format(Locale.ROOT, "%-12s %5.2f%%", name, 100 * error)));
        output.print(Json.tree(replay), lines);
    }
}
