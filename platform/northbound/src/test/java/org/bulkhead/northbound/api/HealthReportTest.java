package org.bulkhead.northbound.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HealthReportTest {
    private final HealthReport report = new HealthReport("bulkhead_x");

    @Test
    void aLabelCannotForgeASeries() {
        report.counter("drops", "Drops.", "name", Map.of("a\"} 1\nb\\", 2));

        assertThat(report.metrics().lines())
                .containsExactly(
                        "# HELP bulkhead_x_drops_total Drops.",
                        "# TYPE bulkhead_x_drops_total counter",
                        "bulkhead_x_drops_total{name=\"a\\\"} 1\\nb\\\\\"} 2.0");
    }

    @Test
    void seriesAreBoundedAndTheCutIsReported() {
        report.gauge("up", "Up.", "n", IntStream.range(0, 1500).boxed().collect(Collectors.toMap(n -> n, n -> 1)));

        assertThat(report.metrics().lines()).hasSize(2 + HealthReport.MAX_SERIES);
        assertThat(report.warnings()).containsExactly("bulkhead_x_up shows only 1000 of its 1500 series");
    }
}
