package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrantUsageTest extends CampusFixture {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGrantsUseIsRecordedOnceADay(boolean tracked) {
        campus.trackOn(tracked ? List.of(1, 2, 3, 4) : List.of());
        campus.grant(alice, "web", 200_000);
        campus.advance(10);
        assertThat(reaches(mallory, 4000)).isFalse();
        assertThat(events("use")).isEmpty();

        assertThat(reaches(alice, 4000) && reaches(alice, 4001)).isTrue();
        assertThat(events("use")).containsExactly("used web");

        campus.now += 86_400_000;
        assertThat(reaches(alice, 4002)).isTrue();
        assertThat(events("use")).hasSize(2);
    }

    @Test
    void flowsThatArePlacedWithTheGrantAreNoUse() {
        redefineWeb("'proactive': true");
        campus.grant(alice, "web", 600);
        campus.advance(10);
        assertThat(events("use")).isEmpty();

        assertThat(reaches(alice, 4000)).isTrue();
        campus.advance(10);

        assertThat(events("use")).hasSize(1);
    }
}
