package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.FirewallSelector;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.net.api.FiveTuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.IpAddress;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.criteria.TcpPortCriterion;

class SteeringTest extends CampusFixture implements FirewallSelector {
    private final Firewall first = campus.firewalls.get(0);
    private final Firewall second = campus.firewalls.get(1);
    private final Grant grant = campus.grant(alice, "web", 3600);
    private final List<Object> news = new ArrayList<>();
    private Firewall chosen = first;

    SteeringTest() {
        redefineWeb("'inspection': 'stateful'");
        attach();
    }

    @Override
    public Optional<Firewall> firewallFor(IpAddress client) {
        return Optional.ofNullable(chosen);
    }

    @Override
    public void steered(IpAddress client, Firewall firewall) {
        assertThat(firewall).isEqualTo(chosen);
    }

    @Override
    public void bypassEnded(FiveTuple connection, Bypass.End cause) {
        news.add(cause);
    }

    @Test
    void everyPacketCrossesTheFirewallOnceAndOnlyTheFirstNeedsTheController() {
        IntStream.range(4000, 4020).forEach(port -> assertInspectedBy(first, port));

        assertThat(campus.packetIns).isEqualTo(1);
        assertThat(campus.rules()).isEqualTo(8);
    }

    @Test
    void onTheConntrackPipelineTheWayThroughTheFirewallComesWithTheGrantAndStays() {
        campus.trackOn(List.of(1, 2, 3, 4));
        campus.advance(1000);
        campus.controllerUp = false;

        assertInspectedBy(first, 4000);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aBypassAndTheNextRunKeepToTheLinksOfAReroutedPath(int avoided) {
        campus.setTrunk(avoided, 4, false);
        reaches(alice, 4000);
        campus.setTrunk(avoided, 4, true);

        campus.takeOver(this::attach);
        bypass(4000);

        assertThat(campus.table(avoided).rules()).noneMatch(SteeringTest::isForWeb);
        assertThat(campus.table(5 - avoided).rules())
                .filteredOn(SteeringTest::isForWeb)
                .hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aNewRunPlacesNoRuleBeforeItHasAdoptedTheOldOnes(int undiscovered) {
        campus.trackOn(List.of(1, 2, 3, 4));
        campus.advance(2);
        List<FlowRule> before = List.copyOf(campus.table(5 - undiscovered).rules());

        campus.takeOver(() -> {
            attach();
            campus.setTrunk(undiscovered, 4, false);
            campus.advance(2);
            assertThat(campus.table(5 - undiscovered).rules()).containsExactlyInAnyOrderElementsOf(before);
        });
    }

    @Test
    void aPathMayDoubleBackAndLosesItsTagOnTheWay() {
        choose(second);
        campus.setTrunk(2, 4, false);
        campus.grant(campus.phone, "web", 60);

        assertThat(reaches(campus.phone, 4000) && isAnswered(campus.phone, 4000))
                .isTrue();
        assertThat(campus.inspectedAt).containsExactly(second.outside);
    }

    @Test
    void theServiceIsClosedWithoutAFirewallAndEitherEndResumesWithOne() {
        assertInspectedBy(first, 4000);

        choose(null);
        assertThat(campus.rules()).isZero();
        assertThat(reaches(alice, 4000) || isAnswered(alice, 4000)).isFalse();

        choose(second);
        assertThat(isAnswered(alice, 4000)).isTrue();
        assertThat(campus.inspectedAt).containsExactly(second.outside);
    }

    @Test
    void detachingTheSteeringAppClosesTheServiceAndEndsBypasses() {
        bypass(4000);

        campus.engine.bypasses.detach(campus.now);
        campus.settle();

        assertThat(campus.rules()).isZero();
        assertThat(reaches(alice, 4000)).isFalse();
        assertThat(campus.engine
                        .queries
                        .trace(toWeb(alice, 1), campus.now)
                        .obstacle
                        .orElseThrow())
                .contains("fwoffload is not active");
    }

    @Test
    void afterAHandOverAClientStaysOnItsFirewallUntilTheNextRunChoosesAnother() {
        bypass(4000);

        campus.engine.bypasses.handOver(campus.now);
        campus.advance(5);
        assertInspectedBy(first, 4000);

        chosen = null;
        campus.engine.bypasses.attach(this);
        choose(null);
        assertInspectedBy(first, 4000);

        choose(second);
        assertInspectedBy(second, 4000);
    }

    @Test
    void aHandOverThatNoRunFollowsClosesTheService() {
        assertInspectedBy(first, 4000);

        campus.engine.bypasses.handOver(campus.now);
        campus.advance(22);

        assertThat(campus.rules()).isZero();
        assertThat(reaches(alice, 4000)).isFalse();
    }

    @Test
    void aGrantForAnOverlappingServiceDoesNotLeadPastTheFirewall() {
        campus.setPolicy("{'services': [" + WEB.replace("}", ", 'inspection': 'application'}") + ", "
                + WEB.replace("'web'", "'wide'").replace("80", "'1-1000'") + "]}");
        campus.revoke(grant);
        campus.grant(alice, "wide", 60);

        assertInspectedBy(first, 4000);
    }

    @Test
    void aPacketThatMissesARuleIsNeitherInspectedTwiceNorNever() {
        choose(second);
        assertInspectedBy(second, 4000);

        for (int lost : List.of(1, 2, 4)) {
            campus.advance(2);
            campus.table(lost).wipe();
            assertInspectedBy(second, 4000);
        }
        assertThat(events("spoofing")).isEmpty();
    }

    @Test
    void aBypassTakesOneConnectionPastTheFirewallAndGivesItBack() {
        bypass(4000);

        assertThat(isAnswered(alice, 4000)).isTrue();
        assertThat(campus.inspectedAt).isEmpty();
        assertInspectedBy(first, 4001);

        campus.engine.bypasses.endBypass(toWeb(alice, 4000));
        campus.settle();
        assertInspectedBy(first, 4000);
        assertThat(news).isEmpty();
    }

    @Test
    void aBusyBypassKeepsTheWayBackOpen() {
        bypass(4000);

        for (int second = 0; second < 100; second += 10) {
            reaches(alice, 4000);
            campus.advance(10);
        }

        assertThat(campus.rules()).isEqualTo(8 + 6);
    }

    @Test
    void aBypassEndsWithWhateverItRestsOn() {
        bypass(4000);
        choose(second);
        assertInspectedBy(second, 4000);

        Bypass bypass = bypass(4001);
        campus.setTrunk(1, (int) bypass.route.hops.get(0).out.port().toLong() - 20, false);
        assertInspectedBy(second, 4001);

        bypass(4002);
        redefineWeb("'inspection': 'application'");
        assertInspectedBy(second, 4002);
        assertThatThrownBy(() -> bypass(4002)).hasMessageContaining("stateful");

        redefineWeb("'inspection': 'stateful'");
        bypass(4003);
        campus.revoke(grant);
        assertThat(campus.rules()).isZero();

        assertThat(news)
                .containsExactly(
                        Bypass.End.FIREWALL_CHANGED,
                        Bypass.End.PATH_LOST,
                        Bypass.End.INSPECTION_CHANGED,
                        Bypass.End.REVOKED);
    }

    @Test
    void aBypassThatASwitchRefusesLeavesNothing() {
        reaches(alice, 4000);
        campus.table(4).capacity = campus.table(4).size() + 1;

        assertThat(bypass(4000)).isNull();

        assertThat(news).singleElement().asString().contains("TABLE_FULL");
        assertThat(campus.rules()).isEqualTo(8);
    }

    @Test
    void aDirectConnectionEndsWhenItsServiceBecomesInspected() {
        redefineWeb("'inspection': 'none'");
        reaches(alice, 4000);

        redefineWeb("'inspection': 'stateful'");

        assertInspectedBy(first, 4000);
    }

    private void choose(Firewall firewall) {
        chosen = firewall;
        campus.engine.bypasses.reconsider(campus.now);
        campus.settle();
    }

    private void attach() {
        campus.engine.bypasses.attach(this);
        campus.engine.bypasses.setFirewalls(Set.copyOf(campus.firewalls), campus.now);
    }

    private static boolean isForWeb(FlowRule rule) {
        return rule.selector().criteria().stream()
                .anyMatch(field -> field instanceof TcpPortCriterion
                        && ((TcpPortCriterion) field).tcpPort().toInt() == 80);
    }

    private Bypass bypass(int port) {
        reaches(alice, port);
        List<Bypass> placed = new ArrayList<>();
        campus.engine.bypasses.bypass(toWeb(alice, port), placed::add, news::add, campus.now);
        campus.settle();
        return Iterables.getOnlyElement(placed, null);
    }

    private void assertInspectedBy(Firewall firewall, int port) {
        assertThat(reaches(alice, port)).isTrue();
        assertThat(campus.inspectedAt).containsExactly(firewall.inside);
        assertThat(isAnswered(alice, port)).isTrue();
        assertThat(campus.inspectedAt).containsExactly(firewall.outside);
    }
}
