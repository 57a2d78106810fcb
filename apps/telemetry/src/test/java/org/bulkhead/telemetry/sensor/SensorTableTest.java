package org.bulkhead.telemetry.sensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.telemetry.api.DeliveredPayload;
import org.bulkhead.telemetry.api.MonitoringTask;
import org.bulkhead.telemetry.api.SensorReport;
import org.junit.jupiter.api.Test;
import org.onosproject.net.ConnectPoint;

class SensorTableTest {
    private static final String KEY = " 17 10.0.0.1 53 10.0.0.2 5000 020000000001 1000 ";
    private static final String FLOW_AND_PAYLOADS =
            "flow 0 0" + KEY + "2000 3 300 0\npayload 0 0" + KEY + "00\npayload 0 1" + KEY + "00\n";
    private static final ConnectPoint TENANT_PORT = ConnectPoint.deviceConnectPoint("of:ded1000000000001/1");

    private final List<FlowRecord> flows = new ArrayList<>();
    private final List<DeliveredPayload> payloads = new ArrayList<>();
    private final Map<String, String> stored = new HashMap<>();
    private ConnectPoint port = ConnectPoint.deviceConnectPoint("of:1/1");
    private SensorTable table = started();

    private final MonitoringTask task = new MonitoringTask();

    private SensorTable started() {
        return new SensorTable(any -> port, new CampusScope(stored, stored::put), flows::addAll, payloads::addAll);
    }

    private void report(String session, int sequence, String lines) {
        SensorReport report = new SensorReport();
        report.session = session;
        report.sequence = sequence;
        report.interval = sequence;
        report.lines = lines;
        report.interfaces = List.of(new SensorReport.SensorInterface());
        table.take("s", report, Optional.of(task), sequence * 2_000L);
    }

    @Test
    void aTenantsTrafficIsPassedOnOnlyByATaskThatNamesTheSensor() {
        port = TENANT_PORT;
        report("a", 1, FLOW_AND_PAYLOADS);
        assertThat(flows).isEmpty();
        assertThat(payloads).isEmpty();

        task.sensors = List.of("s");
        report("a", 2, FLOW_AND_PAYLOADS);
        assertThat(flows).hasSize(1);
        assertThat(payloads).hasSize(1);
    }

    @Test
    void aHypervisorsUnknownInterfaceStaysOutAfterARestartOfOnos() {
        port = TENANT_PORT;
        report("a", 1, FLOW_AND_PAYLOADS);
        table = started();
        port = null;
        report("a", 2, FLOW_AND_PAYLOADS);
        assertThat(flows).isEmpty();
        assertThat(payloads).isEmpty();

        port = ConnectPoint.deviceConnectPoint("of:1/1");
        report("a", 3, FLOW_AND_PAYLOADS);
        assertThat(flows).as("from a campus port of the same sensor").hasSize(1);
        port = null;
        report("b", 1, FLOW_AND_PAYLOADS);
        assertThat(flows)
                .as("after the sensor has been started on other interfaces")
                .hasSize(2);
    }

    @Test
    void aRepeatedReportCountsOnce() {
        for (String session : List.of("a", "a", "b")) {
            report(session, 1, "flow 0 0" + KEY + "2000 3 300 0\n");
        }

        assertThat(flows).hasSize(2).allMatch(flow -> flow.bytes == 300 && flow.durationMicros == 1_000);
    }

    @Test
    void aFlowStaysHeavyFromItsSecondIntervalInARowUntilThreeWithout() {
        task.method = MonitoringTask.Method.COUPONS;
        String bothWays = "flow 0 0" + KEY + "2000 3 300 0\nflow 0 1" + KEY + "2000 3 100 0\n";

        report("a", 1, bothWays);
        report("a", 3, bothWays);
        assertThat(table.heavy.lasting(6_000)).isEmpty();
        report("a", 4, bothWays);
        report("a", 6, bothWays);

        assertThat(table.heavy.lasting(17_999))
                .extracting(flow -> flow.peer + " " + flow.bytesPerSecond)
                .containsExactlyInAnyOrder("10.0.0.2 150", "10.0.0.1 50");
        assertThat(table.heavy.lasting(18_000)).isEmpty();
        assertThat(flows).as("counts that lack their first packets").isEmpty();
    }

    @Test
    void onlyPayloadsThatLeaveASwitchArePassedOn() {
        report("a", 1, "payload 0 0" + KEY + "01\npayload 0 1" + KEY + "02\n");

        assertThat(payloads).singleElement().matches(payload -> payload.bytes[0] == 2);
    }

    @Test
    void oneWrongLineRefusesTheReport() {
        assertThatThrownBy(() -> report("a", 1, "flow 0 0" + KEY + "2000 3 300 0\nflow 0 0" + KEY + "2000 -3 300 0\n"))
                .hasMessageContaining("line 2");
        assertThat(flows).isEmpty();
    }

    @Test
    void aSensorThatFallsSilentIsAWarning() {
        report("a", 1, "");

        assertThat(table.list(Set.of("s", "new"), 20_000).stream().flatMap(SensorTable::warnings))
                .containsExactly("the sensor s has stopped reporting");
    }
}
