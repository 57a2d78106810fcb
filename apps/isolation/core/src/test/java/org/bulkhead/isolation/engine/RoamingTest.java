package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

class RoamingTest extends CampusFixture {
    private static final List<ConnectPoint> ACCESS_POINTS = List.of(Campus.port(2, 8), Campus.port(3, 8));

    @BeforeEach
    void aliceUsesWeb() {
        ACCESS_POINTS.forEach(port -> campus.engine.onPort(port, true, campus.now));
        campus.grant(alice, "web", 100_000);
        reaches(alice, 4000);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDeviceKeepsItsGrantAndConnectionWithinHalfASecond(boolean tracking) {
        campus.trackOn(tracking ? List.of(1, 2, 3, 4) : List.of());
        reaches(alice, 4001);

        roamTo(ACCESS_POINTS.get(0));

        assertThat(reaches(alice, 4001) && isAnswered(alice, 4001) && reaches(alice, 4002))
                .isTrue();
        assertThat(events("move")).hasSize(1);
        assertThat(events("spoofing")).isEmpty();
    }

    @Test
    void whatItSentMeanwhileIsDelivered() {
        alice.port = ACCESS_POINTS.get(0);
        assertThat(reaches(alice, 4001)).isFalse();

        campus.advanceMillis(500);

        assertThat(campus.received.tuple).isEqualTo(toWeb(alice, 4001));
    }

    @Test
    void aCopyGetsNothingWhileSheAnswersNorAfterSheHasFallenSilent() {
        for (int attempt = 0; attempt < 3; attempt++) {
            assertThat(copyHasHerGrant()).isFalse();
        }
        assertThat(reaches(alice, 4000)).isTrue();

        alice.awake = false;

        for (int attempt = 0; attempt < 8; attempt++) {
            assertThat(copyHasHerGrant()).isFalse();
        }
        assertThat(events("move")).isEmpty();
    }

    @Test
    void aCopyAtHerOldPortCannotTakeHerBack() {
        roamTo(ACCESS_POINTS.get(0));
        campus.advance(11);
        campus.plug(mallory, Campus.port(1, 1));

        for (int attempt = 0; attempt < 8; attempt++) {
            assertThat(copyHasHerGrant()).isFalse();
        }
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void aLateAnswerTakesTheGrantBack() {
        alice.awake = false;
        copyHasHerGrant();
        alice.awake = true;

        campus.announce(alice);

        assertThat(copyHasHerGrant()).isFalse();
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"roamSeconds, 60, 70", "roamSeconds, 0, 0", "moveSeconds, 0, 0"})
    void aDeviceThatWasNotInUseJustNowYieldsNoGrant(String setting, int value, int idleSeconds) {
        configure(setting, value);
        campus.advance(idleSeconds);
        alice.awake = false;

        for (int attempt = 0; attempt < 8; attempt++) {
            assertThat(copyHasHerGrant()).isFalse();
        }
    }

    @Test
    void aPrivacyAddressGoesWhenItIsGivenUp() {
        IpAddress temporary = IpAddress.valueOf("fd00::abcd");
        campus.send(alice, SimulatedPacket.of(alice, new FiveTuple(Protocol.TCP, temporary, 4000, web.ip6, 80), false));

        IpAddress next = IpAddress.valueOf("fd00::ef01");
        campus.send(alice, SimulatedPacket.of(alice, new FiveTuple(Protocol.TCP, next, 4000, web.ip6, 80), false));
        campus.advanceMillis(2_500);
        assertThat(campus.engine.queries.holderOf(alice.ip).orElseThrow().addresses())
                .containsExactly(alice.ip, alice.ip6, next);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThousandRoamsLeaveNothingBehind(boolean tracking) {
        campus.trackOn(tracking ? List.of(1, 2, 3, 4) : List.of());
        List<List<Integer>> sizes = new ArrayList<>();
        for (int roam = 0; roam <= 1_100; roam++) {
            roamTo(ACCESS_POINTS.get(roam % 2));
            assertThat(reaches(alice, 4000)).isTrue();
            if (roam % 1_000 == 100) {
                sizes.add(List.of(
                        campus.allRules(), campus.engine.queries.bindings().size(), campus.stored("bindings")));
            }
        }

        assertThat(sizes.get(1)).isEqualTo(sizes.get(0));
    }

    private void roamTo(ConnectPoint port) {
        alice.port = port;
        campus.announce(alice);
        campus.advanceMillis(500);
    }

    /** Each attempt takes long enough for a roam. */
    private boolean copyHasHerGrant() {
        campus.send(mallory, SimulatedPacket.of(alice, toWeb(alice, 4000), false));
        campus.advanceMillis(500);
        return campus.engine.queries.grants().stream()
                .anyMatch(grant -> campus.engine
                        .queries
                        .findBinding(grant.binding)
                        .orElseThrow()
                        .station
                        .port
                        .equals(mallory.port));
    }
}
