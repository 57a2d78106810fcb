package org.bulkhead.analyser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ObjectArrays;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanningCommandsTest {
    private static final String TOPOLOGY =
            "Node_num: 2\tEdge_num: 2\nLink Source Destination OSPF kbps\n0 0 1 1 1000\n1 1 0 1 1000\n";

    @TempDir
    private Path folder;

    private final StringWriter errors = new StringWriter();

    @Test
    void aReplayGivesTheBusiestLinksMeanLoad() throws IOException {
        JsonNode report = run(
                "routing", "replay", file("t", TOPOLOGY), file("m", "\ufeff9 100 0 9\r\n\r\n0,0,300,0"), "--unit=kbps");

        assertThat(report.findValues("meanPeakUtilization"))
                .hasSize(4)
                .allMatch(mean -> Math.abs(mean.asDouble() - 0.2) < 1e-9);
    }

    @Test
    void unequalPathsShareALoadOnceItHasBeenSeen() throws IOException {
        String triangle = "0 0 1 1 100\n1 0 2 1 300\n2 2 1 1 300\n3 1 0 1 100\n";
        JsonNode report = run(
                        "routing",
                        "replay",
                        file("t", triangle),
                        file("m", "0 200 0 0 0 0 0 0 0\n".repeat(100)),
                        "--unit=kbps")
                .get("strategies");
        assertThat(report.at("/optimal/meanPeakUtilization").asDouble()).isCloseTo(0.5, within(1e-6));
        assertThat(report.at("/forecast/meanPeakUtilization").asDouble()).isBetween(0.5, 0.6);
        assertThat(report.at("/forecast/maxPeakUtilization")).isEqualTo(report.at("/static/meanPeakUtilization"));
        assertThat(report.at("/forecast/bucketsMoved").asInt()).isBetween(23, 24);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 2 3 | line 2: 3 values, where the topology's 2 nodes need 4",
                "1 2 x 4 | line 2: \"x\" is not a number",
                "1 2 -3 4 | line 2: \"-3\"",
                "# none | two matrices"
            })
    void aWrongMatrixIsNamed(String line, String message) throws IOException {
        run("routing", "replay", file("t", TOPOLOGY), file("m", "1 2 3 4\n" + line));

        assertThat(errors.toString()).contains(message);
    }

    @Test
    void aTopologyThatIsCutShortOrApartIsRefused() throws IOException {
        run("routing", "replay", file("t", TOPOLOGY.replace("1 1 0 1 1000", "")), "m");
        run("routing", "replay", file("t", "0 0 1 1 1000"), "m");

        assertThat(errors.toString()).contains("its title says 2", "no path leads from node 1 to node 0");
    }

    @Test
    void aFitFindsASurfaceAndPredictsWithinIt() throws IOException {
        JsonNode report = fit(profile(row -> row), "--at=45,2.5");

        assertThat(report.findValuesAsText("name"))
                .contains("interpolation", "multi-lasso2", "lasso3", "gaussian-process");
        assertThat(report.get("models"))
                .allMatch(model ->
                        model.get("rmse").asDouble() < report.get("meanRmse").asDouble());
        assertThat(report.at("/models/0/rmse").asDouble())
                .isLessThan(report.get("meanRmse").asDouble() / 10);
        assertThat(latency(45, 2.5))
                .isBetween(
                        report.at("/prediction/low").asDouble(),
                        report.at("/prediction/high").asDouble());
    }

    @Test
    void repeatedRunsOfNoiseDoNotPassForAModel() throws IOException {
        Random random = new Random(1);
        String rows = IntStream.range(0, 40)
                .mapToObj(i -> (i % 8 + "," + i / 8 + "," + random.nextGaussian() + "\n").repeat(5))
                .collect(Collectors.joining());

        JsonNode report = fit("rate,cpu,p95\n" + rows);

        assertThat(report.at("/models/0/rmse").asDouble())
                .isGreaterThan(0.9 * report.get("meanRmse").asDouble());
    }

    @Test
    void aSpreadsheetsFileGivesTheSameFit() throws IOException {
        assertThat(fit("\ufeffProfile\n"
                        + profile(row -> row.replace(',', ';').replace('.', ','))
                                .replace("rate", "Rate")))
                .isEqualTo(fit(profile(row -> row)));
    }

    @Test
    void groupedThousandsAndARowOfTotalsChangeNothing() throws IOException {
        JsonNode clean = fit(profile(row -> row.replaceFirst("0,", "0000,"))).get("models");

        String saved = profile(row -> row.replace(',', ';').replace('.', ',').replaceFirst("0;", "0.000;") + ";x")
                + "2.200.000;100;4000,5;Total";

        assertThat(fit(saved).get("models")).isEqualTo(clean).isNotEmpty();
    }

    @Test
    void eachMistakeIsNamed() throws IOException {
        String good = profile(row -> row);
        fit(good.replace("cpu", "cores"));
        fit(profile(row -> row.replaceFirst(",[0-9],", ",1,")));
        fit(good + "10,1,timeout\n");
        fit(good + "\"1,500\",1,2\n");
        fit("rate,cpu,p95\n1,2,3\n");
        fit(good, "--at=45,9");

        assertThat(errors.toString().lines())
                .zipSatisfy(
                        List.of(
                                "cpu: no column",
                                "cpu: it is constant",
                                "row 42, p95: \"timeout\"",
                                "1,500 is ambiguous",
                                "too few",
                                "outside what was measured"),
                        (line, cause) -> assertThat(line).contains(cause));
    }

    private static double latency(double rate, double cpu) {
        return 5 + rate * rate / 100 * (6 - cpu);
    }

    private static String profile(UnaryOperator<String> saved) {
        Random random = new Random(1);
        return Stream.concat(
                        Stream.of("rate,cpu,p95"),
                        IntStream.range(0, 40)
                                .mapToObj(i -> String.format(
                                        Locale.ROOT,
                                        "%d,%d,%.2f",
                                        10 + 10 * (i % 10),
                                        1 + i / 10,
                                        latency(10 + 10 * (i % 10), 1 + i / 10) + random.nextGaussian())))
                .map(saved)
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private JsonNode fit(String csv, String... more) throws IOException {
        return run(Stream.concat(
                        Stream.of("sizing", "fit", file("s.csv", csv), "--inputs=rate,cpu", "--output=p95"),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private JsonNode run(String... words) throws IOException {
        StringWriter out = new StringWriter();
        AnalyserMain.commandLine()
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(errors, true))
                .execute(ObjectArrays.concat(words, "--json"));
        return Json.parse(out.toString());
    }
}
