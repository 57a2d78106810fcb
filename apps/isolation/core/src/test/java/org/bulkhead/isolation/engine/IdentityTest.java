package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.MacAddress;

class IdentityTest extends CampusFixture {
    @BeforeEach
    void grantAlice() {
        campus.grant(alice, "web", 100_000);
    }

    @Test
    void aHolderThatAnswersKeepsEverythingAndEachAttemptIsRecorded() {
        for (int attempt = 0; attempt < 6; attempt++) {
            assertThat(malloryReachesWebAsAlice()).isFalse();
            campus.advance(1);
        }

        assertThat(events("spoofing")).hasSize(6);
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void aSleepingDeviceYieldsNoGrantAndGetsItsPlaceBack() {
        alice.awake = false;
        malloryReachesWebAsAlice();
        campus.advance(3);

        assertThat(malloryReachesWebAsAlice()).isFalse();
        assertThat(campus.engine.queries.holderOf(alice.ip).orElseThrow().station.port)
                .isEqualTo(mallory.port);

        alice.awake = true;
        assertThat(reaches(alice, 4000)).isTrue();
        assertThat(malloryReachesWebAsAlice()).isFalse();
    }

    @Test
    void aPortThatWasUpAllAlongIsNoMove() {
        campus.unplug(alice);

        assertThat(malloryReachesWebAsAlice()).isFalse();

        campus.plug(alice, Campus.port(3, 9));
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void aFrameThatArrivesBeforeItsPortUpEventDoesNotPreventTheMove() {
        campus.unplug(alice);
        alice.port = Campus.port(3, 9);
        campus.announce(alice);

        campus.plug(alice, alice.port);

        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void aRestartingDeviceTakesItsGrantsBackFromAnImpostorWhoFakedAMove() {
        campus.unplug(alice);
        campus.unplug(mallory);
        campus.plug(mallory, mallory.port);
        malloryReachesWebAsAlice();

        campus.plug(alice, alice.port);

        assertThat(reaches(alice, 4001)).isTrue();
        assertThat(malloryReachesWebAsAlice()).isFalse();
    }

    @Test
    void aBindingLeftForADeviceToMoveIntoDoesNotComeBackWithItsGrants() {
        campus.unplug(alice);
        campus.advance(3600);
        malloryReachesWebAsAlice();
        campus.unplug(mallory);
        campus.plug(alice, Campus.port(3, 9));
        assertThat(events("move")).hasSize(1);
        campus.advance(1);
        campus.grant(alice, "web", 60);

        campus.plug(mallory, mallory.port);

        assertThat(malloryReachesWebAsAlice()).isFalse();
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void withMovesSwitchedOffNotEvenAFakedMoveGainsAnything() {
        configure("moveSeconds", 0);
        campus.unplug(alice);
        campus.unplug(mallory);
        campus.plug(mallory, mallory.port);

        assertThat(malloryReachesWebAsAlice()).isFalse();
    }

    @Test
    void aDeviceThatComesBackLateElsewhereStartsAfresh() {
        campus.unplug(alice);
        campus.advance(301);
        campus.plug(alice, Campus.port(3, 9));

        assertThat(reaches(alice, 4000)).isFalse();
        campus.grant(alice, "web", 60);
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void aNewMacDoesNotEndAQuarantine() {
        campus.setPolicy("{'services': " + WEB + ", 'rules': {'name': 'r', 'from': '10.0.0.66', 'service': 'web'}}");
        campus.engine.commands.quarantine(mallory.ip, "", false, Campus.OPERATOR, campus.now);
        mallory.awake = false;
        SimulatedPacket disguised =
                SimulatedPacket.of(mallory, toWeb(mallory, 4000), false).fromMac(MacAddress.valueOf(0x0200_0000_9999L));

        for (int attempt = 0; attempt < 5; attempt++) {
            assertThat(campus.send(mallory, disguised)).isEmpty();
            campus.advance(1);
        }
    }

    @Test
    void aPortHasRoomForOnlySoManyDevices() {
        configure("devicesPerPort", 3);
        mallory.awake = false;

        for (int n = 1; n <= 10; n++) {
            campus.send(
                    mallory,
                    SimulatedPacket.of(mallory, toWeb(mallory, 4000), false).fromMac(MacAddress.valueOf(n)));
        }

        assertThat(campus.engine.queries.bindings())
                .filteredOn(each -> each.station.port.equals(mallory.port))
                .hasSize(3);
        assertThat(events("refusal")).hasSize(8);
    }

    @Test
    void aDeviceWithNothingToItsNameIsForgottenAfterADay() {
        campus.advance(86_400 + 61);

        assertThat(campus.engine.queries.holderOf(mallory.ip)).isEmpty();
        assertThat(reaches(alice, 4000)).isTrue();
    }

    private boolean malloryReachesWebAsAlice() {
        return !campus.send(mallory, SimulatedPacket.of(alice, toWeb(alice, 4000), false))
                .isEmpty();
    }
}
