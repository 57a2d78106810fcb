package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.bulkhead.isolation.sim.Campus;
import org.junit.jupiter.api.Test;
import org.onosproject.net.ConnectPoint;

class TrunkAdmissionTest extends CampusFixture {
    /** A link between them would be the shortest way from alice to web. */
    private final ConnectPoint near = Campus.port(1, 7);

    private final ConnectPoint far = Campus.port(4, 7);

    @Test
    void aLinkBetweenKnownSwitchesIsUsedOnlyOnceAccepted() {
        campus.grant(alice, "web", 6000);
        discover(near, far);
        assertThat(hops()).isEqualTo(3);
        assertThat(campus.engine.queries.status(0, List.of(), campus.now).warnings)
                .singleElement()
                .asString()
                .contains("trunk-accept " + near);

        campus.restart();
        discover(near, far);
        assertThat(hops()).as("after a restart").isEqualTo(3);

        campus.engine.commands.acceptTrunk(far, Campus.OPERATOR, campus.now);
        campus.restart();
        discover(near, far);
        assertThat(hops()).isEqualTo(2);

        campus.engine.commands.forgetTrunk(near, Campus.OPERATOR, campus.now);
        assertThat(hops()).isEqualTo(3);
    }

    @Test
    void aNewSwitchIsBelievedForAMinute() {
        campus.engine.onSwitch(Campus.port(5, 0).deviceId(), true, campus.now);
        campus.advance(600);

        discover(Campus.port(5, 1), near);
        campus.advance(30);
        discover(Campus.port(5, 2), far);
        campus.advance(30);
        discover(Campus.port(5, 3), Campus.port(2, 7));

        assertThat(refusedPorts()).containsExactly(Campus.port(2, 7));
    }

    @Test
    void evenOnNewSwitchesThePortsOfDevicesMakeNoLink() {
        campus.now -= 125_000; // Back to when the links were found.

        discover(near, far);
        discover(mallory.port, web.port);

        assertThat(refusedPorts()).containsExactly(mallory.port);
    }

    private List<ConnectPoint> refusedPorts() {
        return campus.engine.queries.trunks().stream()
                .filter(trunk -> !trunk.accepted)
                .map(trunk -> trunk.port)
                .collect(Collectors.toList());
    }

    private void discover(ConnectPoint one, ConnectPoint other) {
        List.of(one, other).forEach(port -> campus.engine.onPort(port, true, campus.now));
        campus.engine.onLink(one, other, true, campus.now);
        campus.engine.onLink(other, one, true, campus.now);
    }

    private int hops() {
        return campus.engine
                .queries
                .trace(toWeb(alice, 4000), campus.now)
                .route
                .orElseThrow()
                .hops
                .size();
    }
}
