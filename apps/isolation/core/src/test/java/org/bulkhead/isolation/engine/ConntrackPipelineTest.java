package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.List;
import org.assertj.core.groups.Tuple;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.PathType;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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
}
