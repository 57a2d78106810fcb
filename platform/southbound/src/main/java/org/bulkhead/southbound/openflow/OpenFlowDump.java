package org.bulkhead.southbound.openflow;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import lombok.RequiredArgsConstructor;
import org.bulkhead.southbound.api.FlowDump;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.InstalledFlow;
import org.onosproject.net.DeviceId;
import org.onosproject.openflow.controller.Dpid;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.action.OFActionOutput;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionApplyActions;
import org.projectfloodlight.openflow.types.OFPort;

/** The one reader of flow statistics. */
@RequiredArgsConstructor
final class OpenFlowDump implements FlowDump {
    private static final Set<OFPort> EVERYWHERE = Set.of(OFPort.NORMAL, OFPort.FLOOD, OFPort.ALL);

    private final OpenFlowChannels channels;
    private final Dpid dpid;
    private final OFFlowStatsReply reply;

    @Override
    public List<FlowStats> stats() {
        return Lists.transform(
                reply.getEntries(),
                entry -> new FlowStats(
                        entry.getCookie().getValue(),
                        entry.getTableId().getValue(),
                        entry.getPacketCount().getValue(),
                        entry.getByteCount().getValue(),
                        entry.getHardTimeout() - entry.getDurationSec()));
    }

    @Override
    public List<InstalledFlow> flows() {
        DeviceId device = OpenFlowTables.device(dpid);
        return Lists.transform(reply.getEntries(), entry -> FlowDecoder.read(device, entry));
    }

    @Override
    public boolean bridgesEverything() {
        return reply.getVersion() != OFVersion.OF_10
                && reply.getEntries().stream()
                        .filter(entry ->
                                entry.getPriority() == 0 && entry.getTableId().getValue() == 0)
                        .filter(entry -> Iterables.isEmpty(entry.getMatch().getMatchFields()))
                        .flatMap(entry -> entry.getInstructions().stream())
                        .filter(OFInstructionApplyActions.class::isInstance)
                        .flatMap(apply -> ((OFInstructionApplyActions) apply).getActions().stream())
                        .anyMatch(action -> action instanceof OFActionOutput
                                && EVERYWHERE.contains(((OFActionOutput) action).getPort()));
    }

    @Override
    public boolean delete(LongPredicate cookies) {
        boolean found = false;
        for (OFFlowStatsEntry entry : reply.getEntries()) {
            if (cookies.test(entry.getCookie().getValue())) {
                found = true;
                channels.send(
                        dpid,
                        factory -> factory.buildFlowDeleteStrict()
                                .setTableId(entry.getTableId())
                                .setPriority(entry.getPriority())
                                .setMatch(entry.getMatch())
                                .build());
            }
        }
        return found;
    }
}
