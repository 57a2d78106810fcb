package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;

/** An ARP request that came before its sender was allowed to know. */
class NeighbourProxyTest extends CampusFixture {
    @BeforeEach
    void askTooEarly() {
        byte[] question = FrameBuilder.arpRequest(alice.mac, alice.ip, web.ip, MacAddress.BROADCAST, VlanId.NONE);
        assertThat(campus.exchange(alice, question, alice)).isEmpty();
    }

    @Test
    void itIsAnsweredOnceIfAGrantComesWhileItsSenderWaits() {
        assertThat(heardAfter(400)).isEmpty();

        campus.grant(alice, "web", 60);

        assertThat(heardAfter(50)).extracting(Frame::source).containsExactly(web.ip);
        assertThat(heardAfter(50)).hasSize(1);
    }

    @Test
    void itIsForgottenWhenItsSenderHasGivenUp() {
        heardAfter(1_001);

        campus.grant(alice, "web", 60);

        assertThat(heardAfter(50)).isEmpty();
    }

    @Test
    void anothersGrantDoesNotAnswerIt() {
        campus.grant(campus.mallory, "web", 60);

        assertThat(heardAfter(50)).isEmpty();
    }

    @Test
    void aReplyThatComesToTheControllerPassesOnlyWhereFlowsWouldCarryIt() {
        byte[] question = FrameBuilder.arpRequest(web.mac, web.ip, alice.ip, MacAddress.BROADCAST, VlanId.NONE);
        byte[] reply = FrameBuilder.neighbourReply(Frame.parse(question), alice.mac, false);
        assertThat(campus.exchange(alice, reply, web)).isEmpty();

        campus.grant(alice, "web", 60);
        assertThat(reaches(alice, 4000)).isTrue();

        assertThat(campus.exchange(alice, reply, web)).extracting(Frame::source).containsExactly(alice.ip);
    }

    private List<Frame> heardAfter(long millis) {
        campus.now += millis;
        campus.engine.tick(campus.now);
        campus.settle();
        return alice.fromController;
    }
}
