package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.junit.jupiter.api.Test;

class ConnectionManagerTest extends CampusFixture {
    private final Grant grant = campus.grant(alice, "web", 200_000);

    @Test
    void onlyTheFirstPacketNeedsTheController() {
        assertThat(reaches(alice, 4000) && isAnswered(alice, 4000) && reaches(alice, 4000))
                .isTrue();

        assertThat(campus.packetIns).isEqualTo(1);
    }

    @Test
    void aRevocationOvertakesRulesThatAreStillOnTheirWay() {
        campus.inject(alice, SimulatedPacket.of(alice, toWeb(alice, 4000), false));

        campus.revoke(grant);

        assertThat(campus.rules()).isZero();
        assertThat(web.fromController).isEmpty();
    }

    @Test
    void aOneWayStreamKeepsItsWayBack() {
        for (int second = 0; second < 100; second += 10) {
            assertThat(reaches(alice, 4000)).isTrue();
            campus.advance(10);
        }

        assertThat(isAnswered(alice, 4000)).isTrue();
        assertThat(campus.packetIns).isEqualTo(1);
    }

    @Test
    void aServiceMayResumeAnIdleConnectionButNotReopenIt() {
        reaches(alice, 4000);
        campus.advance(3600);
        assertThat(campus.rules()).isZero();

        assertThat(campus.send(web, SimulatedPacket.of(web, toWeb(alice, 4000).reverse(), false)))
                .isEmpty();
        assertThat(isAnswered(alice, 4000)).isTrue();
    }

    @Test
    void withoutCountersIdleRulesGoAndABusyConnectionIsSetUpAgainOnlyOnce() {
        campus.polled = false;
        reaches(alice, 4001);

        for (int second = 0; second < 300; second += 5) {
            assertThat(reaches(alice, 4000) && isAnswered(alice, 4000)).isTrue();
            campus.advance(5);
        }

        assertThat(campus.rules()).isEqualTo(6);
        assertThat(campus.packetIns).isEqualTo(3);
        campus.polled = true;
        campus.advance(40);
        assertThat(campus.rules()).isZero();
    }

    @Test
    void aBurstOfConnectionsGoesIdleAtAThousandASecond() {
        campus.polled = false;
        IntStream.range(0, 1500).forEach(n -> reaches(alice, 4000 + n));

        campus.advance(31);
        assertThat(campus.rules()).isEqualTo(500 * 6);

        campus.advance(1);
        assertThat(campus.rules()).isZero();
    }

    @Test
    void aDeviceThatOutrunsTheSwitchesLosesOnlyItsOwnConnections() {
        campus.grant(mallory, "web", 60);

        IntStream.range(0, 1000)
                .forEach(n -> campus.inject(mallory, SimulatedPacket.of(mallory, toWeb(mallory, 4000 + n), false)));
        IntStream.range(0, 100)
                .forEach(n -> campus.inject(alice, SimulatedPacket.of(alice, toWeb(alice, 4000 + n), false)));
        campus.settle();

        assertThat(campus.engine.queries.connectionsOf(grant.binding)).hasSize(100);
        assertThat(campus.engine.queries.connections()).hasSize(100 + ConnectionTable.MAX_INSTALLING);
        assertThat(reaches(mallory, 4999)).isTrue();
    }

    @Test
    void aConnectionIsForgottenAfterTwoIdleHours() {
        reaches(alice, 4000);

        campus.advance(7700);

        assertThat(isAnswered(alice, 4000)).isFalse();
    }

    @Test
    void rulesAreRenewedBeforeTheLongestTimeoutEndsThem() {
        for (int second = 0; second < 9 * 3600; second += 20) {
            assertThat(reaches(alice, 4000)).isTrue();
            campus.advance(20);
        }

        assertThat(campus.packetIns).isEqualTo(1);
    }

    @Test
    void aPacketThatMissesARuleHalfWayIsDeliveredAndMendsThePath() {
        reaches(alice, 4000);
        campus.advance(2);
        campus.table(4).wipe();

        assertThat(reaches(alice, 4000)).isTrue();

        assertThat(campus.rules()).isEqualTo(6);
    }

    @Test
    void aFullTableLeavesNoHalfPathAndNoWayBack() {
        campus.table(4).capacity = 1;

        assertThat(reaches(alice, 4000)).isFalse();

        assertThat(campus.rules()).isZero();
        assertThat(events("refusal")).singleElement().asString().contains("TABLE_FULL");
        campus.table(4).capacity = 2;
        campus.advance(11);
        assertThat(isAnswered(alice, 4000)).isFalse();
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void idleConnectionsGiveTheirShareOfTheQuotaBack() {
        configure("connectionQuota", 2);

        assertThat(IntStream.range(0, 3).filter(n -> reaches(alice, 4000 + n))).containsExactly(0, 1);
        campus.advance(40);

        assertThat(reaches(alice, 4002)).isTrue();
    }

    @Test
    void connectionsAreSpreadOverEqualPaths() {
        IntStream.range(0, 400).forEach(n -> reaches(alice, 4000 + n));

        assertThat(campus.table(2).connectionRules() / 2).isBetween(160, 240);
        assertThat(campus.table(2).connectionRules() + campus.table(3).connectionRules())
                .isEqualTo(800);
    }

    @Test
    void aFailedLinkIsRoutedAroundBeforeTheNextPacket() {
        IntStream.range(0, 20).forEach(n -> reaches(alice, 4000 + n));

        campus.setTrunk(2, 4, false);

        assertThat(IntStream.range(0, 20)).allMatch(n -> isAnswered(alice, 4000 + n));
        assertThat(campus.packetIns).isEqualTo(20);
    }

    @Test
    void aForgedLinkAttractsNoTrafficAndSilencesOnlyTheForger() {
        campus.engine.onLink(Campus.port(4, 22), mallory.port, true, campus.now);
        campus.engine.onLink(alice.port, mallory.port, true, campus.now);

        assertThat(IntStream.range(0, 20)).allMatch(n -> reaches(alice, 4000 + n) && isAnswered(alice, 4000 + n));
    }

    @Test
    void twoDevicesOnOnePortAreServedThroughThatPort() {
        campus.hosts.remove(alice); // The simulator has one host per port, so only web's end is watched.
        campus.engine.commands.unbind(grant.binding, Campus.OPERATOR, campus.now);
        alice.port = web.port;
        campus.announce(alice);
        campus.grant(alice, "web", 60);

        assertThat(reaches(alice, 4000) && reaches(alice, 4000)).isTrue();
        assertThat(campus.packetIns).isEqualTo(1);
    }
}
