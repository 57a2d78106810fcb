package org.bulkhead.southbound.openflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.onosproject.openflow.controller.Dpid;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.types.U64;

class MessageCodecTest {
    private static final OFFactory FACTORY = OFFactories.getFactory(OFVersion.OF_13);

    @Test
    void tablesOfAnySizeArriveAsOneReply() {
        for (int size : new int[] {0, 1, 5_000}) {
            OFMessage table = FACTORY.buildFlowStatsReply()
                    .setEntries(IntStream.range(0, size)
                            .mapToObj(i -> FACTORY.buildFlowStatsEntry()
                                    .setCookie(U64.of(i))
                                    .build())
                            .collect(Collectors.toList()))
                    .build();
            List<Object> arrived = new ArrayList<>();

            MessageCodec.read(
                    ByteBuffer.wrap(MessageCodec.write(new Dpid(7), table)),
                    (dpid, message) -> arrived.addAll(List.of(dpid, message)));

            assertThat(arrived).containsExactly(new Dpid(7), table);
        }
    }
}
