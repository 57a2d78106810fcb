package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.OperatorGrant;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.northbound.api.Actor;
import org.junit.jupiter.api.Test;

class IdempotencyTest extends CampusFixture {
    @Test
    void aRepeatReturnsTheFirstGrantEvenAfterARestart() {
        Grant first = grant("k", 600, Campus.OPERATOR);
        campus.restart();

        Grant again = grant("k", 600, Campus.OPERATOR);

        assertThat(again.id).isEqualTo(first.id);
        assertThat(again.expires).isEqualTo(first.expires);
        assertThat(events("grant")).hasSize(1);
        assertThat(grant("k", 600, new Actor("another", "test")).id).isNotEqualTo(first.id);
    }

    @Test
    void aLateRepeatDoesNotUndoARevocation() {
        campus.revoke(grant("k", 600, Campus.OPERATOR));
        campus.restart();

        assertThatThrownBy(() -> grant("k", 600, Campus.OPERATOR)).hasMessageContaining("ended at");
        assertThat(reaches(alice, 4000)).isFalse();

        campus.now += 86_400_000;
        campus.advance(1);
        campus.announce(alice);
        grant("k", 600, Campus.OPERATOR);
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void aCrashThatKeptOnlyTheGrantOrOnlyItsKeyStillComesToOneGrant() {
        for (String lost : List.of("grants", "idempotency-keys")) {
            grant("k", 600, Campus.OPERATOR);
            campus.restartWithout(lost);

            grant("k", 600, Campus.OPERATOR);

            assertThat(campus.engine.queries.grants()).hasSize(1);
        }
    }

    @Test
    void aKeyIsForOneRequest() {
        grant("k", 600, Campus.OPERATOR);

        assertThatThrownBy(() -> grant("k", 601, Campus.OPERATOR)).hasMessageContaining("another request");
        assertThatThrownBy(() -> grant("", 600, Campus.OPERATOR)).hasMessageContaining("1 to 255");
    }

    private Grant grant(String key, int seconds, Actor actor) {
        return campus.engine.commands.grant(
                new OperatorGrant(alice.ip, "web", seconds, Optional.empty(), Optional.empty(), Optional.of(key)),
                actor,
                campus.now);
    }
}
