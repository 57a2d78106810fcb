package org.bulkhead.southbound.openflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.bulkhead.southbound.api.FlowStats;
import org.junit.jupiter.api.Test;
import org.onosproject.openflow.controller.Dpid;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.types.U64;

class OpenFlowTablesTest {
    @Test
    void everyAcceptedVersionHasReadableCountersAndConnectionTracking() {
        assertThat(OpenFlowTables.VERSIONS).contains(OFVersion.OF_13).allSatisfy(version -> {
            OFFactory factory = OFFactories.getFactory(version);
            OFFlowStatsEntry entry = factory.buildFlowStatsEntry()
                    .setMatch(factory.matchWildcardAll())
                    .setPacketCount(U64.of(7))
                    .build();
            OFFlowStatsReply reply =
                    factory.buildFlowStatsReply().setEntries(List.of(entry)).build();

            FlowStats stats = new OpenFlowDump(null, new Dpid(1), reply).stats().get(0);

            assertThat(stats.packets).isEqualTo(7);
            assertThat(factory.actions().niciraCtClear().getVersion()).isEqualTo(version);
        });
    }
}
