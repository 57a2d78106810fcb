package org.bulkhead.common.ops.doctor;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterables;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.projectfloodlight.openflow.protocol.OFFlowModFailedCode;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.action.OFActionOutput;
import org.projectfloodlight.openflow.protocol.errormsg.OFFlowModFailedErrorMsg;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionApplyActions;
import org.projectfloodlight.openflow.types.OFPort;

/** Overhears what the switches tell ONOS, for what ONOS does not keep. */
final class Symptoms implements OpenFlowEventListener {
    private static final Set<OFPort> EVERYWHERE = Set.of(OFPort.NORMAL, OFPort.FLOOD, OFPort.ALL);

    final Set<Dpid> full = remembered(60);
    /** For three of ONOS's polls. A reply without the rule proves nothing, as it may answer a filtered request. */
    final Set<Dpid> bridging = remembered(15);

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        if (message instanceof OFFlowModFailedErrorMsg
                && ((OFFlowModFailedErrorMsg) message).getCode() == OFFlowModFailedCode.TABLE_FULL) {
            full.add(dpid);
        } else if (message instanceof OFFlowStatsReply
                && message.getVersion() != OFVersion.OF_10
                && ((OFFlowStatsReply) message).getEntries().stream().anyMatch(Symptoms::bridges)) {
            bridging.add(dpid);
        }
    }

    private static boolean bridges(OFFlowStatsEntry entry) {
        return entry.getPriority() == 0
                && entry.getTableId().getValue() == 0
                && Iterables.isEmpty(entry.getMatch().getMatchFields())
                && entry.getInstructions().stream()
                        .filter(OFInstructionApplyActions.class::isInstance)
                        .flatMap(apply -> ((OFInstructionApplyActions) apply).getActions().stream())
                        .anyMatch(action -> action instanceof OFActionOutput
                                && EVERYWHERE.contains(((OFActionOutput) action).getPort()));
    }

    private static Set<Dpid> remembered(int seconds) {
        return Collections.newSetFromMap(CacheBuilder.newBuilder()
                .expireAfterWrite(seconds, TimeUnit.SECONDS)
                .<Dpid, Boolean>build()
                .asMap());
    }
}
