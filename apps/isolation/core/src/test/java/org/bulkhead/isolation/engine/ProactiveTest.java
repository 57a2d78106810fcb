package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.bulkhead.isolation.sim.Campus;
import org.junit.jupiter.api.Test;

class ProactiveTest extends CampusFixture {
    ProactiveTest() {
        redefineWeb("'proactive': true");
    }

    @Test
    void noPacketNeedsTheControllerHoweverLongTheGrantLiesIdle() {
        campus.grant(alice, "web", 3600);
        campus.advance(1000);

        assertThat(IntStream.range(4000, 4020)).allMatch(port -> reaches(alice, port) && isAnswered(alice, port));
        assertThat(campus.packetIns).isZero();
        assertThat(reaches(mallory, 4000)).isFalse();
    }

    @Test
    void theRulesGoWithTheGrantAndWithTheSetting() {
        campus.revoke(campus.grant(alice, "web", 3600));
        campus.advance(2);
        assertThat(campus.rules()).isZero();

        campus.grant(alice, "web", 3600);
        redefineWeb("'proactive': false");
        campus.advance(2);
        assertThat(campus.rules()).isZero();
    }

    @Test
    void theRulesComeBackAfterARestartAMoveAndAQuarantine() {
        campus.grant(alice, "web", 3600);
        campus.restart();
        assertThat(reaches(alice, 4000)).isTrue();

        campus.unplug(alice);
        campus.plug(alice, Campus.port(3, 7));
        campus.advance(2);
        assertThat(reaches(alice, 4000)).isTrue();

        campus.engine.commands.quarantine(alice.ip, "", false, Campus.OPERATOR, campus.now);
        campus.advance(2);
        assertThat(campus.rules()).isZero();
        campus.engine.commands.release(alice.mac, Campus.OPERATOR, campus.now);
        campus.advance(2);
        assertThat(reaches(alice, 4000)).isTrue();
        assertThat(campus.packetIns).isZero();
    }

    @Test
    void whatWouldTakeTooManyRulesIsRefused() {
        for (String service : List.of(WEB.replace("80", "'1-33'"), WEB.replace("1.10", "1.0/24"))) {
            assertThatThrownBy(() -> Campus.policy("{'services': " + service.replace("}", ", 'proactive': true}}")))
                    .hasMessageContaining("services[0].proactive: each address");
        }
    }
}
