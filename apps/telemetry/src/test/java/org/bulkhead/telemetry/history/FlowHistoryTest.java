package org.bulkhead.telemetry.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.FlowQuery;
import org.bulkhead.telemetry.api.FlowSummary;
import org.bulkhead.telemetry.api.TelemetrySettings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

class FlowHistoryTest {
    private static final long HOUR = 3_600_000;

    @TempDir
    Path folder;

    private final TelemetrySettings settings = new TelemetrySettings();
    private long now = 1_000 * HOUR;
    private FlowHistory history;

    @BeforeEach
    void open() throws IOException {
        history = new FlowHistory(folder, () -> now, settings);
    }

    @AfterEach
    void close() {
        history.close();
    }

    private AttributedFlow.AttributedFlowBuilder flow(String source, String destination) {
        return AttributedFlow.builder()
                .start(now - 1_000)
                .end(now)
                .source(IpAddress.valueOf(source))
                .destination(IpAddress.valueOf(destination))
                .bytes(100);
    }

    private List<AttributedFlow> many(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> flow("10.0.0.1", "10.0.0.2").packets(i).build())
                .collect(Collectors.toList());
    }

    private Stream<AttributedFlow> read(String... query) {
        return history.read(FlowQuery.of(query.length == 0 ? Map.of() : Map.of(query[0], query[1])));
    }

    @Test
    void everyFieldOutlastsARestart() throws IOException {
        AttributedFlow flow = flow("fd00::1", "fd00::2")
                .ipProtocol(6)
                .sourcePort(1)
                .destinationPort(2)
                .packets(3)
                .replyPackets(4)
                .replyBytes(5)
                .tcpFlags(6)
                .outcome(FlowRecord.Outcome.FAILED)
                .estimated(true)
                .continued(true)
                .sourceCheck(AttributedFlow.SourceCheck.FORGED)
                .port(ConnectPoint.deviceConnectPoint("of:1/2"))
                .user("zoë'--")
                .device(MacAddress.valueOf(7))
                .service("web")
                .build();
        history.add(List.of(flow));
        close();
        open();

        assertThat(read("user", "zoë'--").map(Json::tree)).containsExactly(Json.tree(flow));
    }

    @Test
    void aPrefixTakesEitherEndAndOnlyItsOwnVersion() {
        history.add(List.of(
                flow("10.0.0.1", "192.0.2.1").build(),
                flow("192.0.2.1", "10.0.0.255").build(),
                flow("10.0.1.0", "192.0.2.1").build(),
                flow("a00:1::1", "a00:1::2").build()));

        assertThat(read("address", "10.0.0.0/24"))
                .extracting(flow -> flow.source.toString())
                .containsExactly("192.0.2.1", "10.0.0.1");
        assertThat(read("source", "192.0.2.1")).hasSize(1);
    }

    @Test
    void pagesAndFilesJoinLatestFirst() {
        List<AttributedFlow> flows = many(7_000);
        history.add(flows.subList(0, 4_000));
        history.close();
        history.add(flows.subList(4_000, 7_000));

        for (Stream<AttributedFlow> read : List.of(read(), read("address", "10.0.0.2"))) {
            assertThat(read.map(flow -> flow.packets).collect(Collectors.toList()))
                    .isEqualTo(Lists.transform(Lists.reverse(flows), flow -> flow.packets));
        }
    }

    @Test
    void oldFlowsAreHiddenAndThenDeleted() {
        history.add(many(1));
        now += settings.historyHours * HOUR + 1;
        assertThat(read()).isEmpty();

        history.prune();

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theOldestGoWhenTheHistoryIsFull() {
        settings.historyMegabytes = 1;
        history.limit(settings);
        for (int round = 0; round < 10; round++) {
            now++;
            history.add(many(3_000));
            history.prune();
        }

        assertThat(history.bytes()).isBetween(1L << 19, 1L << 20);
        assertThat(read().findFirst().orElseThrow().end).isEqualTo(now);
    }

    @Test
    void aFileThatCannotBeReadIsNamedAndKept() throws IOException {
        Path damaged = Files.writeString(
                folder.resolve("flows-000000000007.sqlite"),
                "not a database, but long enough to have a header".repeat(9));
        open();
        history.add(many(1));
        history.prune();

        assertThat(read()).hasSize(1);
        assertThat(history.warnings()).singleElement().asString().contains(damaged.toString());
        assertThat(damaged).exists();
    }

    @Test
    void aSummaryAddsUpFiles() {
        history.add(List.of(
                flow("10.0.0.1", "10.0.0.9").user("alice").build(),
                flow("10.0.0.2", "10.0.0.9").bytes(150).build()));
        history.close();
        now += HOUR / 2;
        history.add(List.of(flow("10.0.0.1", "10.0.0.9").user("bob").build()));

        FlowSummary summary = history.summarise(new FlowQuery());

        assertThat(summary.sources)
                .extracting(each -> each.name + " " + each.bytes)
                .containsExactly("bob,alice 200", "null 150");
        assertThat(summary.slots).filteredOn(bytes -> bytes > 0).containsExactly(250L, 100L);
        assertThat(summary.flows).isEqualTo(3);
    }
}
