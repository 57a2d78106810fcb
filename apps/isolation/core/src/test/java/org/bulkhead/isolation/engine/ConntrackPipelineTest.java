package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.bulkhead.isolation.api.ConnectionTrace;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.IsolationEvent.Type;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Actor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;

class ConntrackPipelineTest extends CampusFixture {
    @BeforeEach
    void track() {
        campus.trackOn(List.of(1, 4));
    }

    @Test
    void aConnectionOpensWithoutTheControllerAndIsStillListed() {
        campus.grant(alice, "web", 3600);
        campus.packetIns = 0;

        assertThat(reaches(alice, 4000) && isAnswered(alice, 4000)).isTrue();

        assertThat(campus.packetIns).isZero();
        assertThat(campus.engine.queries.connections())
                .extracting(each -> each.connection, each -> each.pathType)
                .containsExactly(Tuple.tuple(toWeb(alice, 4000), PathType.TRACKED));
    }

    @Test
    void listenersHearOnceOfATrackedConnectionThatGetsFlowsOfItsOwn() {
        Grant grant = campus.grant(alice, "web", 3600);
        campus.events.clear();
        reaches(alice, 4000);

        // As from a switch that still has "to the controller" in its cache.
        campus.exchange(
                alice, SimulatedPacket.of(alice, toWeb(alice, 4000), false).bytes(), web);
        campus.advance(2);

        assertThat(campus.engine.queries.connections())
                .singleElement()
                .matches(each -> each.pathType != PathType.TRACKED);
        assertThat(campus.events).extracting(IsolationEvent::type).containsExactly(Type.CONNECTION_ADDED);
        campus.revoke(grant);
        campus.advance(2);
        assertThat(campus.events)
                .extracting(IsolationEvent::type)
                .containsExactly(Type.CONNECTION_ADDED, Type.GRANT_REMOVED, Type.CONNECTION_REMOVED);
    }

    @Test
    void listenersHearAtOnceThatARevocationHasEndedATrackedConnection() {
        Grant grant = campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        campus.events.clear();

        campus.revoke(grant);

        assertThat(campus.events)
                .extracting(IsolationEvent::type)
                .containsExactly(Type.GRANT_REMOVED, Type.CONNECTION_REMOVED);
    }

    @Test
    void aGrantIsSettledWhenTheSwitchesHaveItsFlowsOrHaveRefusedThem() {
        for (boolean fits : List.of(true, false)) {
            campus.table(4).capacity =
                    fits ? Integer.MAX_VALUE : campus.table(4).size();
            Grant grant = campus.engine.commands.grant(alice.ip, "web", 60, Optional.empty(), Actor.SYSTEM, campus.now);
            BooleanSupplier settled = campus.engine.queries.settlementOf(grant);
            assertThat(settled.getAsBoolean()).isFalse();

            campus.settle();

            assertThat(settled.getAsBoolean()).isTrue();
            campus.controllerUp = false;
            assertThat(reaches(alice, 4000)).isEqualTo(fits);
            campus.controllerUp = true;
            campus.revoke(grant);
        }
    }

    @Test
    void aPacketThatMissesAFlowAfterItsFirstSwitchStillArrives() {
        campus.grant(alice, "web", 3600);
        List.of(2, 3).forEach(transit -> campus.table(transit).wipe());

        assertThat(reaches(alice, 4000)).isTrue();
        assertThat(reaches(mallory, 4000)).isFalse();
    }

    @Test
    void aFirstAnswerThatMissesANewGrantsFlowsWaitsForTheCopyAndOpensNothingElse() {
        campus.grant(alice, "web", 3600);
        campus.inject(alice, SimulatedPacket.of(alice, toWeb(alice, 4000), false));

        assertThat(campus.exchange(web, synAck(4000), alice)).hasSize(1);
        assertThat(campus.exchange(web, synAck(4001), alice)).isEmpty();

        campus.advance(2);
        reaches(alice, 4002);
        assertThat(campus.exchange(web, synAck(4002), alice)).isEmpty();
    }

    @Test
    void aNewRunKeepsTheFlowsOfASwitchThatDoesNotAnswer() {
        campus.grant(alice, "web", 3600);
        campus.advance(3);
        List.of(2, 3).forEach(transit -> campus.table(transit).masterless = true);

        campus.takeOver();
        campus.advance(20);

        campus.controllerUp = false;
        assertThat(reaches(alice, 4000) && isAnswered(alice, 4000)).isTrue();
    }

    @Test
    void aPermitThatIsMadeAnewLetsNoSynAckIntoAnOldConnection() {
        campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        campus.advance(2);

        campus.grant(alice, "web", 7200);

        assertThat(campus.exchange(web, synAck(4000), alice)).isEmpty();
    }

    private byte[] synAck(int port) {
        return SimulatedPacket.of(web, toWeb(alice, port).reverse(), true).withFlags(Frame.SYN | Frame.ACK);
    }

    @Test
    void aServiceAnswersOnlyWhatTheDeviceOpened() {
        campus.grant(alice, "web", 3600);
        reaches(alice, 4000);

        assertThat(isAnswered(alice, 4001)).isFalse();
        assertThat(campus.send(web, SimulatedPacket.of(web, toWeb(alice, 4000).reverse(), false)))
                .isEmpty();
    }

    @Test
    void aRevocationCutsBothDirectionsAndLeavesNoFlow() {
        int before = campus.allRules();
        Grant grant = campus.grant(alice, "web", 3600);
        campus.advance(1);
        reaches(alice, 4000);

        campus.revoke(grant);

        assertThat(isAnswered(alice, 4000) || reaches(alice, 4000)).isFalse();
        campus.advance(1);
        assertThat(campus.allRules()).isEqualTo(before);
    }

    @Test
    void withoutTheControllerAGrantHoldsUntilItsEndAndNothingElseOpens() {
        campus.grant(alice, "web", 700);
        campus.controllerUp = false;

        campus.advance(699);
        assertThat(reaches(alice, 4000) && isAnswered(alice, 4000)).isTrue();
        assertThat(reaches(mallory, 4000)).isFalse();
        campus.advance(1);
        assertThat(reaches(alice, 4000) || isAnswered(alice, 4000)).isFalse();
    }

    @Test
    void aGrantLongerThanAFlowsTimeoutIsNeverInterrupted() {
        campus.grant(alice, "web", 70_000);
        campus.advance(66_000);
        campus.controllerUp = false;

        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void aNewEngineKeepsEveryFlow() {
        campus.grant(alice, "web", 3600);
        campus.advance(1);
        reaches(alice, 4000);
        List<Long> before = Lists.transform(campus.dump(), flow -> flow.cookie);

        campus.takeOver();

        assertThat(Lists.transform(campus.dump(), flow -> flow.cookie)).containsExactlyInAnyOrderElementsOf(before);
        campus.controllerUp = false;
        assertThat(isAnswered(alice, 4000)).isTrue();
    }

    @Test
    void aTransitSwitchHasNoFlowsOfGrants() {
        campus.grant(alice, "web", 3600);
        campus.advance(1);

        assertThat(campus.table(2).connectionRules() + campus.table(3).connectionRules())
                .isZero();
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void aDeviceOnASwitchThatCannotTrackGetsExactFlows() {
        campus.grant(campus.bob, "web", 3600);

        assertThat(reaches(campus.bob, 4000) && isAnswered(campus.bob, 4000)).isTrue();
        assertThat(campus.engine.queries.connections())
                .extracting(each -> each.pathType)
                .containsExactly(PathType.EXACT);
    }

    @Test
    void aFlowThatASwitchLostIsSentAgain() {
        campus.grant(alice, "web", 3600);
        campus.advance(5);
        campus.table(4).wipe();

        campus.advance(10);

        campus.controllerUp = false;
        assertThat(reaches(alice, 4000) && isAnswered(alice, 4000)).isTrue();
    }

    @Test
    void aGrantForAPrefixAndARangeCostsNoMoreFlowsThanOneForAPort() {
        int forOnePort = flowsOfASecondGrant();
        campus.setPolicy("{}");
        campus.setPolicy("{'networks': '10.0.0.0/16', 'routers': {'name': 'out', 'addresses': '" + web.ip
                + "', 'prefixes': '0.0.0.0/0', 'attachment': '" + web.port + "'}, 'services': {'name': 'web',"
                + " 'addresses': '0.0.0.0/0', 'protocols': 'tcp', 'ports': '80-443', 'router': 'out'}}");

        assertThat(flowsOfASecondGrant()).isBetween(3, forOnePort + 2); // Its labels may take the other trunk.
        campus.controllerUp = false;
        assertThat(IntStream.of(79, 80, 300, 443, 444).filter(port -> exchanges("8.8.8.8", port)))
                .containsExactly(80, 300, 443);
        assertThat(Stream.of("9.255.255.255", "10.0.1.11", "10.1.0.0", "224.0.0.1")
                        .filter(to -> exchanges(to, 80)))
                .containsExactly("9.255.255.255", "10.1.0.0");
    }

    @Test
    void aPortThatLeavesItsServiceIsCutAndTheOthersGoOn() {
        campus.setPolicy("{'services': " + WEB.replace("80", "'80-90'") + "}");
        campus.grant(alice, "web", 3600);
        assertThat(exchanges(web.ip.toString(), 85)).isTrue();

        campus.setPolicy("{'services': " + WEB + "}");

        campus.controllerUp = false;
        assertThat(IntStream.of(80, 85).filter(port -> exchanges(web.ip.toString(), port)))
                .containsExactly(80);
    }

    @Test
    void aFlowThatTwoPermitsShareLastsAsLongAsTheLongerOne() {
        campus.setPolicy(
                "{'services': [" + WEB + ", " + WEB.replace("web", "admin").replace("80", "81") + "]}");
        Grant longer = campus.grant(alice, "web", 3600);
        campus.grant(alice, "admin", 60);
        assertThat(errorFlowSeconds()).containsExactly(3600);

        campus.revoke(longer);

        assertThat(errorFlowSeconds()).containsExactly(60);
    }

    @Test
    void aClassIsMarkedAndQueuedWithoutTheController() {
        redefineWeb("'qosClass': 'gold'", "'qosClasses': {'name': 'gold', 'queue': 1, 'dscp': 8}");
        campus.grant(alice, "web", 3600);
        campus.controllerUp = false;

        assertThat(reaches(alice, 4000)).isTrue();

        assertThat(campus.received.dscp).isEqualTo(8);
        assertThat(Sets.union(campus.table(2).rules(), campus.table(3).rules()))
                .filteredOn(rule -> rule.treatment().toString().contains("QUEUE"))
                .hasSize(2);
    }

    @Test
    void onAClusterOnlyASwitchWithExtensionsMarksAndTheOthersAreNamed() {
        campus.engine.markByExtension();
        campus.trackOn(List.of(4));
        redefineWeb("'qosClass': 'gold'", "'qosClasses': {'name': 'gold', 'queue': 1, 'dscp': 8}");
        campus.grant(alice, "web", 3600);

        ConnectionTrace trace = campus.engine.queries.trace(toWeb(alice, 4000), campus.now);

        assertThat(trace.rules)
                .filteredOn(rule -> rule.treatment().toString().contains("DSCP"))
                .extracting(FlowRule::deviceId)
                .containsExactly(web.port.deviceId());
        assertThat(trace.warnings).anyMatch(text -> text.contains(alice.port.deviceId() + ", which cannot set"));
    }

    @Test
    void copiesThatNeverArriveAreCountedAndTheirConnectionsOpen() {
        campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        campus.controllerUp = false;
        assertThat(IntStream.range(4001, 4004)).allMatch(port -> reaches(alice, port));

        campus.controllerUp = true;
        campus.advance(10);

        assertThat(campus.engine.queries.status(0, List.of(), campus.now).missedCopies)
                .isEqualTo(3);
        campus.takeOver();
        campus.advance(10);
        assertThat(campus.engine.queries.status(0, List.of(), campus.now).missedCopies)
                .isZero();
    }

    private int flowsOfASecondGrant() {
        campus.grant(mallory, "web", 3600);
        campus.advance(1);
        int before = campus.table(1).size();
        campus.grant(alice, "web", 3600);
        campus.advance(1);
        return campus.table(1).size() - before;
    }

    private boolean exchanges(String address, int port) {
        FiveTuple connection = new FiveTuple(Protocol.TCP, alice.ip, 4000, IpAddress.valueOf(address), port);
        boolean there = !campus.send(alice, SimulatedPacket.of(alice, connection, false))
                .isEmpty();
        assertThat(campus.send(web, SimulatedPacket.of(web, connection.reverse(), true)))
                .hasSize(there ? 1 : 0);
        return there;
    }

    private Stream<Integer> errorFlowSeconds() {
        return campus.table(4).rules().stream()
                .filter(rule -> Criteria.matchMetadata(1).equals(rule.selector().getCriterion(Criterion.Type.METADATA)))
                .map(FlowRule::hardTimeout);
    }
}
