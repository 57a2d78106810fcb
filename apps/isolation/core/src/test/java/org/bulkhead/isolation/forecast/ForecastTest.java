package org.bulkhead.isolation.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForecastTest {
    private static final long FIVE_MINUTES = 300_000;

    private final ScoredForecast forecast = new ForecastModels().newSeries();

    @ParameterizedTest
    @CsvSource({"ramp, linear", "days, holt-winters", "noise, ewma 0.1|dense", "zigzag, dense"})
    void theModelThatSuitsASeriesWinsAlsoWithGaps(String shape, String winner) {
        Random dice = new Random(1);
        Map<String, IntToDoubleFunction> shapes = Map.of(
                "ramp", i -> 10 * i,
                "days", i -> 100 + i % 288 * 37 % 50,
                "noise", i -> 100 + 10 * dice.nextGaussian(),
                "zigzag", i -> 100 + 40 * (i % 5) % 70);
        IntStream.range(0, 40 * 288)
                .filter(i -> i % 1_000 != 7)
                .forEach(i -> forecast.add(shapes.get(shape).applyAsDouble(i), i * FIVE_MINUTES));
        assertThat(forecast.best()).matches(winner);
    }

    @Test
    void everyModelKnowsOfAMoveAtOnce() {
        IntStream.range(0, 50).forEach(i -> forecast.add(1_000, i * FIVE_MINUTES));
        forecast.shift(-600);
        forecast.add(400, 50 * FIVE_MINUTES);
        assertThat(forecast.errors().keySet())
                .allSatisfy(model -> assertThat(forecast.guessOf(model)).isCloseTo(400, withinPercentage(2)));
    }

    @ParameterizedTest
    @CsvSource({
        "1000, 6000, 5000, 8",
        "1000, 11000, 10000, 8",
        "9223372036854775000, -9223372036854771616, 5000, 8",
        "4294967000, 4704, 5000, NaN",
        "6000, 0, 5000, NaN",
        "-1, -1, 5000, NaN",
        "1000, 6000, 0, NaN",
        "1000, 6000, 600000, NaN"
    })
    void aCounterThatWrapsResetsOrIsReadLateGivesTheRightRateOrNone(long first, long second, long millis, double kbps) {
        RateMeter meter = new RateMeter();
        assertThat(meter.next(first, 1_000)).isNaN();
        assertThat((Double) meter.next(second, 1_000 + millis)).isEqualTo((Double) kbps);
    }
}
