package org.bulkhead.fwoffload.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.Set;
import org.bulkhead.fwoffload.learn.Learner;
import org.bulkhead.fwoffload.pool.Pool;
import org.bulkhead.fwoffload.pool.Pools;
import org.bulkhead.fwoffload.sflow.Sample;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficSelector;
import org.onosproject.net.flow.FlowRule;

class TrackerTest implements Paths {
    private static final DeviceId SWITCH = DeviceId.deviceId("of:1");
    private static final IpAddress ALICE = IpAddress.valueOf("10.0.0.11");
    private static final FiveTuple UPLOAD =
            new FiveTuple(Protocol.TCP, ALICE, 40000, IpAddress.valueOf("10.0.1.12"), 5201);
    private static final long THERE = 1;
    private static final long BACK = 2;
    private static final long QUIET_MILLIS = 60_000;

    private final Queue<Runnable> answers = new ArrayDeque<>();
    private final Set<FiveTuple> bypassed = new HashSet<>();
    private final Settings settings = Settings.read(Map.of("policy", "bytes"));
    private long now = 1_000_000;
    private final Pool pool = Pools.wired(new ArrayList<>(), now);
    private final Tracker tracker = new Tracker(
            settings,
            pool,
            this,
            new Vetoes(List.of(), (key, veto) -> {}, now),
            new Learner(settings, Runnable::run, model -> {}),
            now);

    @BeforeEach
    void steer() {
        pool.steered(ALICE, "a", now);
    }

    @Test
    void theCountsOfFirewallAndSwitchMergeWithoutTheLinkHeaders() {
        report("a", item("1", 20_000));
        tracker.polled(SWITCH, Map.of(THERE, new Reading(10, 15_140)), now);

        report("a", item("1", 20_100).put("end", "withdrawn"));
        tracker.ruleRemoved(SWITCH, THERE, new Reading(20, 30_280), now);
        tracker.ruleRemoved(SWITCH, BACK, new Reading(1, 66), now);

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

        tracker.ruleRemoved(SWITCH, THERE, new Reading(1, 1_014), now);
        tracker.polled(SWITCH, Map.of(THERE, new Reading(1, 514)), now);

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
    void aFirewallSpeaksOnlyForItsOwnDevices() {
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
        assertThat(tracker.traffic.toJson(now).get("firewallBytes").asLong()).isEqualTo(1_200);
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

        review(2 * Vetoes.LINGER_MILLIS);
        assertThat(tracker.vetoes.list()).hasSize(1);
        report("a", item("1", 20_000).put("end", "closed"));
        review(2 * Vetoes.LINGER_MILLIS);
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
            tracker.sampled(new Sample(UPLOAD, 1500, 50, point), now);
        }
        tracker.sampled(new Sample(UPLOAD.reverse(), 52, 50, "second"), now);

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
        assertThat(new Tuning(Map.of()).budgetOf(OptionalInt.of(8_000))).isEqualTo(4_000);
        assertThat(new Tuning(Map.of()).budgetOf(OptionalInt.empty())).isEqualTo(1_000);
        assertThat(new Tuning(Map.of("tableBudget", "10")).budgetOf(OptionalInt.of(8_000)))
                .isEqualTo(10);
    }

    private int holdsInTheNextSeconds(int seconds) {
        int holds = 0;
        for (int i = 0; i < 4 * seconds; i++) {
            holds += report("a").get("hold").size();
            now += Holds.REPEAT_MILLIS / 4;
        }
        return holds;
    }

    private void review(long afterMillis) {
        now += afterMillis;
        tracker.review(QUIET_MILLIS, now);
    }

    private JsonNode report(String firewall, ObjectNode... items) {
        JsonNode answer = tracker.report(firewall, reportOf(items), now);
        while (!answers.isEmpty()) {
            answers.remove().run();
        }
        return answer;
    }

    private static Report reportOf(ObjectNode... items) {
        JsonNode report = Json.object().set("connections", Json.array(List.of(items), item -> item));
        return new Report(Input.of(report));
    }

    private static ObjectNode item(String id, long bytes) {
        return Tuples.toJson(UPLOAD).put("id", id).put("established", true).put("bytes", bytes);
    }

    private JsonNode open() {
        return new Views(tracker, now).connections(Map.of()).get("connections");
    }

    private JsonNode ended() {
        return new Views(tracker, now).records(Map.of()).get("records");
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
