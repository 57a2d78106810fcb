package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.bulkhead.isolation.review.PolicyProposal;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProposalTest extends CampusFixture {
    private static final String POLICY = "{'auditMode': '0.0.0.0/0'}";

    @BeforeEach
    void audit() {
        campus.setPolicy(POLICY);
    }

    @Test
    void onlyAnAcceptedTcpConnectionIsProposed() {
        for (int attempt = 0; attempt < 2; attempt++) {
            assertThat(campus.send(alice, SimulatedPacket.of(alice, to(Protocol.TCP, 445), false)))
                    .containsExactly(web);
            assertThat(answer(445, Frame.RST | Frame.ACK)).hasSize(1);
            campus.send(alice, SimulatedPacket.of(alice, to(Protocol.TCP, 23), false));
            campus.send(alice, SimulatedPacket.of(alice, to(Protocol.TCP, 22), false));
        }
        assertThat(campus.rules())
                .as("the answer must not bypass the controller")
                .isZero();
        assertThat(answer(22, Frame.SYN | Frame.ACK)).hasSize(1);
        assertThat(campus.rules()).isPositive();
        campus.advance(10);
        campus.restart();

        assertThat(proposed()).containsExactly("tcp-10.0.1.10-22");
        assertThat(campus.engine.queries.observations())
                .filteredOn(seen -> !seen.answered)
                .extracting(seen -> seen.connection.destinationPort)
                .containsExactlyInAnyOrder(445, 23);
    }

    @Test
    void udpIsProposedWhenAnsweredAtOnceOrLaterAndOneWayTrafficIsWarnedOf() {
        send(123);
        reply(123);
        for (int port : List.of(514, 514, 5000, 5000)) {
            send(port);
        }
        int packetIns = campus.packetIns;
        send(514);
        reply(5000);
        assertThat(campus.packetIns).as("a stream has its rules").isEqualTo(packetIns);
        campus.advance(5);

        assertThat(proposed()).containsExactly("udp-10.0.1.10-123", "udp-10.0.1.10-5000");
        assertThat(campus.setPolicy("{}").warnings).singleElement().asString().contains("udp 10.0.1.10:514");
    }

    private void send(int port) {
        assertThat(campus.send(alice, SimulatedPacket.of(alice, to(Protocol.UDP, port), false)))
                .containsExactly(web);
    }

    private void reply(int port) {
        assertThat(campus.send(
                        web, SimulatedPacket.of(web, to(Protocol.UDP, port).reverse(), true)))
                .containsExactly(alice);
    }

    private List<Frame> answer(int port, int flags) {
        return campus.exchange(
                web,
                SimulatedPacket.of(web, to(Protocol.TCP, port).reverse(), true).withFlags(flags),
                alice);
    }

    private FiveTuple to(Protocol protocol, int port) {
        return new FiveTuple(protocol, alice.ip, 4000, web.ip, port);
    }

    private List<String> proposed() {
        return Json.tree(PolicyProposal.of(
                        Campus.policy(POLICY), campus.engine.queries.observations(), List.of(), List.of()))
                .get("services")
                .findValuesAsText("name");
    }
}
