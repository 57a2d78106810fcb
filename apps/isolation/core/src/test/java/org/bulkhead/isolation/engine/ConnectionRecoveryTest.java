package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.pipeline.Pipeline;
import org.bulkhead.isolation.pipeline.exact.ExactPipeline;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.junit.jupiter.api.Test;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.flow.FlowRule;

class ConnectionRecoveryTest extends CampusFixture {
    @Test
    void anInheritedConnectionNeedsNoControllerAndCanBeRevoked() {
        Grant grant = campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        int rules = campus.rules();

        inherit(leftBehind());

        assertThat(campus.rules()).isEqualTo(rules);
        assertThat(isAnswered(alice, 4000) && reaches(alice, 4000)).isTrue();
        assertThat(campus.packetIns).isZero();
        campus.revoke(grant);
        assertThat(campus.rules()).isZero();
    }

    @Test
    void rulesThatOutlivedTheirGrantAreNotTakenUp() {
        Grant grant = campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        Set<FlowRule> left = leftBehind();
        campus.revoke(grant);

        inherit(left);

        assertThat(campus.rules()).isZero();
        assertThat(isAnswered(alice, 4000) || reaches(alice, 4000)).isFalse();
    }

    @Test
    void oneWithNoPathJustNowIsTakenUpAgainByItsService() {
        campus.grant(alice, "web", 3600);
        reaches(alice, 4000);
        Set<FlowRule> left = leftBehind();
        List.of(2, 3).forEach(middle -> campus.setTrunk(1, middle, false));

        inherit(left);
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
        assertThat(leftBehind().stream()
                        .flatMap(rule -> pipeline.connectionOf(rule).stream())
                        .distinct())
                .containsExactlyInAnyOrder(ping, toWeb(alice, FiveTuple.ANY_PORT));
    }

    private Set<FlowRule> leftBehind() {
        return IntStream.rangeClosed(1, 4)
                .boxed()
                .flatMap(number -> campus.table(number).rules().stream())
                .collect(Collectors.toSet());
    }

    private void inherit(Set<FlowRule> left) {
        campus.restart();
        campus.engine.recovery.recover(left, campus.now);
        campus.settle();
        campus.packetIns = 0;
    }
}
