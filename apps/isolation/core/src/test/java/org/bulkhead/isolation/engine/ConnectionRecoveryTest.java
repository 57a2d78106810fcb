package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.pipeline.Pipeline;
import org.bulkhead.isolation.pipeline.exact.ExactPipeline;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.junit.jupiter.api.Test;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.DeviceId;

class ConnectionRecoveryTest extends CampusFixture {
    @Test
    void aSwitchThatHasNotAnsweredIsWaitedForAsLongAsOneThatIsAway() {
        campus.takeOver();
        Set<DeviceId> all = Set.copyOf(campus.switches.keySet());
        Set<DeviceId> others = Sets.difference(all, Set.of(web.port.deviceId()));

        assertThat(campus.engine.recovery.isDue(List.of(), all, campus.now)).isTrue();
        assertThat(campus.engine.recovery.isDue(List.of(), others, campus.now + 20_000))
                .isFalse();
        assertThat(campus.engine.recovery.isDue(List.of(), others, campus.now + 20_001))
                .isTrue();
    }

    @Test
    void anInheritedConnectionNeedsNoControllerAndCanBeRevoked() {
        Grant grant = campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        int rules = campus.rules();

        inherit();

        assertThat(campus.rules()).isEqualTo(rules);
        assertThat(isAnswered(alice, 4000) && reaches(alice, 4000)).isTrue();
        assertThat(campus.packetIns).isZero();
        campus.revoke(grant);
        assertThat(campus.rules()).isZero();
    }

    @Test
    void aSwitchThatDoesNotAnswerCostsAConnectionNoFlow() {
        campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        List.of(2, 3).forEach(transit -> campus.table(transit).masterless = true);

        inherit();
        for (int second = 0; second < 20; second++) {
            campus.advance(1);
            assertThat(isAnswered(alice, 4000) && reaches(alice, 4000)).isTrue();
        }

        assertThat(campus.packetIns).isZero();
        List.of(2, 3).forEach(transit -> campus.table(transit).masterless = false);
        campus.advance(10);
        assertThat(campus.engine.queries.connections()).hasSize(1);
    }

    @Test
    void rulesThatOutlivedTheirGrantAreNotTakenUp() {
        Grant grant = campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        campus.engine.commands.revoke(grant.id, Campus.OPERATOR, campus.now); // The switches are never told.

        inherit();

        assertThat(campus.rules()).isZero();
        assertThat(isAnswered(alice, 4000) || reaches(alice, 4000)).isFalse();
    }

    @Test
    void oneWithNoPathJustNowIsTakenUpAgainByItsService() {
        campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        List.of(2, 3).forEach(middle -> campus.cut(1, middle));

        inherit();
        campus.setTrunk(1, 2, true);

        assertThat(isAnswered(alice, 4000)).isTrue();
        assertThat(isAnswered(alice, 4001)).isFalse();
    }

    @Test
    void pingsAndRulesForAnyPortAreReadInTheClientsDirectionAlone() {
        redefineWeb("'proactive': true", "'auditMode': '10.0.0.0/16'");
        campus.grant(alice, "web", 3600);
        campus.advance(2);
        FiveTuple ping = new FiveTuple(Protocol.ICMP, alice.ip, 0, web.ip, 0);
        campus.send(alice, SimulatedPacket.of(alice, ping, false));
        campus.send(web, SimulatedPacket.of(web, ping.reverse(), true));

        Pipeline pipeline = new ExactPipeline(new DefaultApplicationId(7, "isolation"));
        assertThat(campus.dump().stream()
                        .flatMap(rule -> pipeline.connectionOf(rule).stream())
                        .distinct())
                .containsExactlyInAnyOrder(ping, toWeb(alice, FiveTuple.ANY_PORT));
    }

    private void inherit() {
        campus.takeOver();
        campus.packetIns = 0;
    }
}
