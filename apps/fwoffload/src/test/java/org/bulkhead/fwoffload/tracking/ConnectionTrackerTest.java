package org.bulkhead.fwoffload.tracking;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.Set;
import org.bulkhead.fwoffload.api.ConnectionFields;
import org.bulkhead.fwoffload.api.FirewallReport;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.OffloadProperties;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.learn.ElephantLearner;
import org.bulkhead.fwoffload.pool.FirewallPool;
import org.bulkhead.fwoffload.pool.PoolFixture;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.southbound.api.FlowStats;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowRule;

class ConnectionTrackerTest implements BypassPaths {
    private static final DeviceId SWITCH = DeviceId.deviceId("of:1");
    private static final IpAddress ALICE = IpAddress.valueOf("10.0.0.11");
    private static final FiveTuple UPLOAD =
            new FiveTuple(Protocol.TCP, ALICE, 40000, IpAddress.valueOf("10.0.1.12"), 5201);
    private static final long THERE = 1;
    private static final long BACK = 2;
    private static final long QUIET_MILLIS = 60_000;

    private final Queue<Runnable> answers = new ArrayDeque<>();
    private final Set<FiveTuple> bypassed = new HashSet<>();
    private final OffloadSettings settings = OffloadSettings.read(Map.of("policy", "bytes"));
    private final List<String> events = new ArrayList<>();
    private long now = 1_000_000;
    private final FirewallPool pool = PoolFixture.wired(new ArrayList<>(), now);
    private final ConnectionTracker tracker = new ConnectionTracker(
            settings,
            pool,
            this,
            new VetoTable(List.of(), (key, veto) -> {}, now),
            new ElephantLearner(settings, Runnable::run, model -> {}),
            (type, snapshot) ->
                    events.add(type + " " + snapshot.apply(now).lastReturn.orElse("-")),
            now);

    @BeforeEach
    void steer() {
        pool.steered(ALICE, "a", now);
    }

    @Test
    void theCountsOfFirewallAndSwitchMergeWithoutTheLinkHeaders() {
        report("a", item("1", 20_000));
        tracker.polled(SWITCH, Map.of(THERE, stats(THERE, 10, 15_140)), now);

        report("a", item("1", 20_100).put("end", "withdrawn"));
        tracker.ruleRemoved(SWITCH, stats(THERE, 20, 30_280), now);
        tracker.ruleRemoved(SWITCH, stats(BACK, 1, 66), now);

        assertThat(bypassed).isEmpty();
        assertThat(ended().get(0).get("bytes").asLong()).isEqualTo(20_100 + 30_000 + 52);
        assertThat(ended().get(0).get("endCause").asText()).isEqualTo("withdrawn");
    }

    @Test
    void theLastCountsOfOneBypassAreNotTakenForTheNextOnes() {
        report("a", item("1", 20_000));
        now += settings.idleMillis;
        tracker.polled(SWITCH, Map.of(), now);
        assertThat(bypassed).isEmpty();
        report("a", item("1", 40_000));

        tracker.ruleRemoved(SWITCH, stats(THERE, 1, 1_014), now);
        tracker.polled(SWITCH, Map.of(THERE, stats(THERE, 1, 514)), now);

        assertThat(open().get(0).get("bypassedBytes").asLong()).isEqualTo(1_500);
    }

    @Test
    void onlyTrafficWellAfterARevocationOpensTheRecordAgain() {
        report("a", item("1", 20_000));
        tracker.bypassEnded(UPLOAD, Bypass.End.REVOKED, now);

        now += 1_000;
        report("a", item("1", 21_500));
        now += 10_000;
        report("a", item("1", 21_500));
        assertThat(open()).isEmpty();
        assertThat(ended().get(0).get("endCause").asText()).isEqualTo("revoked");

        report("a", item("1", 23_000));
        assertThat(open()).hasSize(1);
    }

    @Test
    void aFirewallsReportCountsOnlyForItsOwnDevices() {
        report("b", item("1", 20_000));

        assertThat(open()).isEmpty();
        assertThat(bypassed).isEmpty();
    }

    @Test
    void aRepeatedReportChangesNothing() {
        for (int i = 0; i < 2; i++) {
            report("a", item("1", 500).put("end", "closed"), item("2", 700));
        }

        assertThat(ended()).hasSize(1);
        assertThat(open()).hasSize(1);
        assertThat(tracker.traffic.snapshot(now).firewallBytes).isEqualTo(1_200);
    }

    @Test
    void aNewConnectionOnTheSamePortsInheritsNoBypass() {
        report("a", item("1", 20_000));

        report("a", item("2", 60).put("established", false));

        assertThat(bypassed).isEmpty();
        assertThat(ended()).hasSize(1);
    }

    @Test
    void aWithdrawalOvertakesAnInstallation() {
        tracker.report("a", reportOf(item("1", 20_000)), now);
        answers.remove().run();

        report("a", Json.object().put("id", "1").put("end", "withdrawn"));

        assertThat(bypassed).isEmpty();
        assertThat(tracker.switchesToPoll()).isEmpty();
        assertThat(events).isEmpty();
    }

    @Test
    void aHoldIsRepeatedWhileTheBypassLastsAndALittleLonger() {
        report("a", item("1", 20_000));
        assertThat(holdsInTheNextSeconds(20)).isEqualTo(20);

        tracker.bypassEnded(UPLOAD, Bypass.End.PATH_LOST, now);

        assertThat(holdsInTheNextSeconds(20)).isEqualTo(5);
    }

    @Test
    void aVetoMayComeFirstAndTheOtherWayRoundAndLastsWithItsConnection() {
        tracker.veto(UPLOAD.reverse(), "ids", "", now);
        report("a", item("1", 20_000));
        assertThat(bypassed).isEmpty();

        review(2 * VetoTable.LINGER_MILLIS);
        assertThat(tracker.vetoes.list()).hasSize(1);
        report("a", item("1", 20_000).put("end", "closed"));
        review(2 * VetoTable.LINGER_MILLIS);
        assertThat(tracker.vetoes.list()).isEmpty();
    }

    @Test
    void silenceEndsOnlyAConnectionWhoseCloseMayHaveBeenMissed() {
        report("a", item("1", 500));
        review(QUIET_MILLIS);
        assertThat(open()).hasSize(1);

        report("a", item("1", 500).put("held", true));
        review(QUIET_MILLIS);
        report("a", item("1", 500));
        assertThat(open()).isEmpty();

        report("a", item("1", 600));
        assertThat(open()).hasSize(1);
        assertThat(ended()).isEmpty();
    }

    @Test
    void eachDirectionIsSampledAtOnePoint() {
        report("a", item("1", 500).put("established", false));

        for (String point : List.of("first", "second", "first")) {
            tracker.sampled(sample(UPLOAD, point), now);
        }
        tracker.sampled(sample(UPLOAD.reverse(), "second"), now);

        assertThat(open().get(0).get("samples").asInt()).isEqualTo(3);
    }

    @Test
    void aBadItemRefusesTheWholeReportByName() {
        assertThatThrownBy(() -> reportOf(item("1", 1), item("2", -1)))
                .hasMessageStartingWith("connections[1].bytes: ");
        assertThatThrownBy(() -> reportOf(Json.object().put("id", "1")))
                .hasMessage("connections[0].protocol: required");
    }

    @Test
    void theBudgetIsHalfAMeasuredTableUnlessItIsSet() {
        assertThat(new OffloadProperties(Map.of()).budgetOf(OptionalInt.of(8_000)))
                .isEqualTo(4_000);
        assertThat(new OffloadProperties(Map.of()).budgetOf(OptionalInt.empty()))
                .isEqualTo(1_000);
        assertThat(new OffloadProperties(Map.of("tableBudget", "10")).budgetOf(OptionalInt.of(8_000)))
                .isEqualTo(10);
    }

    @Test
    void theListenerIsToldOfEachConfirmedBypassAndOfItsEnd() {
        report("a", item("1", 20_000));
        tracker.bypassEnded(UPLOAD, Bypass.End.PATH_LOST, now);
        report("a", item("2", 20_000));
        tracker.veto(UPLOAD, "ids", "", now);
        assertThat(events)
                .containsExactly(
                        "OFFLOAD_ADDED -", "OFFLOAD_REMOVED path-lost", "OFFLOAD_ADDED -", "OFFLOAD_REMOVED vetoed");
    }

    private static FlowStats stats(long cookie, long packets, long bytes) {
        return new FlowStats(cookie, 0, packets, bytes, 0);
    }

    private static FlowRecord sample(FiveTuple of, String point) {
        return FlowRecord.builder()
                .protocol(HeaderConstants.TCP)
                .source(of.source)
                .sourcePort(of.sourcePort)
                .destination(of.destination)
                .destinationPort(of.destinationPort)
                .bytes(1500)
                .samplingRate(50)
                .observationPoint(point)
                .build();
    }

    private int holdsInTheNextSeconds(int seconds) {
        int holds = 0;
        for (int i = 0; i < 4 * seconds; i++) {
            holds += report("a").hold.size();
            now += HoldQueue.REPEAT_MILLIS / 4;
        }
        return holds;
    }

    private void review(long afterMillis) {
        now += afterMillis;
        tracker.review(QUIET_MILLIS, now);
    }

    private FirewallReport.Reply report(String firewall, ObjectNode... items) {
        FirewallReport.Reply answer = tracker.report(firewall, reportOf(items), now);
        while (!answers.isEmpty()) {
            answers.remove().run();
        }
        return answer;
    }

    private static FirewallReport reportOf(ObjectNode... items) {
        JsonNode report = Json.object().set("connections", Json.tree(List.of(items)));
        return UserInput.of(report).as(FirewallReport.class);
    }

    private static ObjectNode item(String id, long bytes) {
        return ((ObjectNode) Json.tree(new ConnectionFields(UPLOAD)))
                .put("id", id)
                .put("established", true)
                .put("bytes", bytes);
    }

    private JsonNode open() {
        return Json.tree(new TrackerQueries(tracker, now).connections());
    }

    private JsonNode ended() {
        // As they come back from the flow history.
        return Json.tree(Lists.transform(
                new TrackerQueries(tracker, now).records(),
                record -> Json.decode(Json.encode(record), InspectedConnection.class)));
    }

    private static FlowRule rule(long cookie) {
        return DefaultFlowRule.builder()
                .forDevice(SWITCH)
                .withCookie(cookie)
                .withSelector(DefaultTrafficSelector.emptySelector())
                .withPriority(1)
                .makePermanent()
                .build();
    }

    @Override
    public Optional<String> serviceOf(FiveTuple connection) {
        return Optional.of("files");
    }

    @Override
    public boolean needsEveryPacket(FiveTuple connection) {
        return false;
    }

    @Override
    public void plan(FiveTuple connection, Answer answer) {
        Bypass bypass = new Bypass(connection, "files", null, List.of(rule(THERE), rule(BACK)));
        answers.add(() -> answer.accept(bypass, null, now));
    }

    @Override
    public void install(FiveTuple connection, Answer answer) {
        bypassed.add(connection);
        plan(connection, answer);
    }

    @Override
    public void remove(FiveTuple connection) {
        bypassed.remove(connection);
    }
}
