package org.bulkhead.lab;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.onosproject.net.flow.DefaultFlowEntry;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.DefaultTrafficTreatment;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowEntry.FlowEntryState;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRule.FlowRemoveReason;
import org.onosproject.net.flow.IndexTableId;
import org.onosproject.net.flow.TrafficTreatment;
import org.onosproject.net.flow.oldbatch.FlowRuleBatchEntry.FlowRuleOperation;
import org.onosproject.net.meter.MeterId;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowMod;
import org.projectfloodlight.openflow.protocol.OFFlowModFlags;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.instruction.OFInstruction;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionApplyActions;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionGotoTable;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionMeter;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionWriteActions;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructionWriteMetadata;
import org.projectfloodlight.openflow.protocol.instruction.OFInstructions;
import org.projectfloodlight.openflow.protocol.match.Match;
import org.projectfloodlight.openflow.types.OFBufferId;
import org.projectfloodlight.openflow.types.TableId;
import org.projectfloodlight.openflow.types.U64;

/** Translates flow rules to flow-mods, and what a switch reports back to flow entries. */
final class FlowModCodec {
    private FlowModCodec() {}

    /** @throws UnsupportedOperationException for a rule that the lab cannot translate */
    static OFFlowMod write(
            FlowRuleOperation operation, FlowRule rule, long xid, OFFactory factory, DriverExtensions driver) {
        // No idle timeout: ONOS enforces those itself, from polled counters.
        return builder(operation, rule.treatment(), factory, driver)
                .setXid(xid)
                .setCookie(U64.of(rule.id().value()))
                .setTableId(TableId.of(((IndexTableId) rule.table()).id()))
                .setPriority(rule.priority())
                .setMatch(MatchCodec.write(rule.selector(), factory, driver))
                .setHardTimeout(rule.hardTimeout())
                .setFlags(Set.of(OFFlowModFlags.SEND_FLOW_REM))
                .setBufferId(OFBufferId.NO_BUFFER)
                .build();
    }

    static FlowEntry read(DriverExtensions driver, OFFlowStatsEntry stats) {
        FlowRule rule = rule(driver, stats.getCookie(), stats.getTableId(), stats.getPriority(), stats.getMatch())
                .withTreatment(treatment(stats.getInstructions(), driver))
                .build();
        return entry(
                rule,
                FlowEntryState.ADDED,
                Duration.ofSeconds(stats.getDurationSec(), stats.getDurationNsec()),
                stats.getPacketCount(),
                stats.getByteCount());
    }

    static FlowEntry read(DriverExtensions driver, OFFlowRemoved removed) {
        FlowRule rule = rule(
                        driver, removed.getCookie(), removed.getTableId(), removed.getPriority(), removed.getMatch())
                .withReason(FlowRemoveReason.valueOf(removed.getReason().name()))
                .build();
        return entry(
                rule,
                FlowEntryState.REMOVED,
                Duration.ofSeconds(removed.getDurationSec(), removed.getDurationNsec()),
                removed.getPacketCount(),
                removed.getByteCount());
    }

    private static OFFlowMod.Builder builder(
            FlowRuleOperation operation, TrafficTreatment treatment, OFFactory factory, DriverExtensions driver) {
        switch (operation) {
            case ADD:
                return factory.buildFlowAdd().setInstructions(instructions(treatment, factory, driver));
            case MODIFY:
                return factory.buildFlowModify().setInstructions(instructions(treatment, factory, driver));
            default:
                return factory.buildFlowDeleteStrict();
        }
    }

    private static List<OFInstruction> instructions(
            TrafficTreatment treatment, OFFactory factory, DriverExtensions driver) {
        if (treatment.statTrigger() != null) {
            throw new UnsupportedOperationException("The lab's controller has no statistics triggers");
        }
        OFInstructions make = factory.instructions();
        List<OFInstruction> instructions = new ArrayList<>();
        if (treatment.metered() != null) {
            instructions.add(make.meter(treatment.metered().meterId().id()));
        }
        List<OFAction> immediate = ActionCodec.write(treatment.immediate(), factory, driver);
        if (!immediate.isEmpty()) {
            instructions.add(make.applyActions(immediate));
        }
        if (treatment.clearedDeferred()) {
            instructions.add(make.clearActions());
        }
        List<OFAction> deferred = ActionCodec.write(treatment.deferred(), factory, driver);
        if (!deferred.isEmpty()) {
            instructions.add(make.writeActions(deferred));
        }
        if (treatment.writeMetadata() != null) {
            instructions.add(make.writeMetadata(
                    U64.of(treatment.writeMetadata().metadata()),
                    U64.of(treatment.writeMetadata().metadataMask())));
        }
        if (treatment.tableTransition() != null) {
            instructions.add(
                    make.gotoTable(TableId.of(treatment.tableTransition().tableId())));
        }
        return instructions;
    }

    private static TrafficTreatment treatment(List<OFInstruction> instructions, DriverExtensions driver) {
        TrafficTreatment.Builder treatment = DefaultTrafficTreatment.builder();
        for (OFInstruction instruction : instructions) {
            switch (instruction.getType()) {
                case METER:
                    treatment.meter(MeterId.meterId(((OFInstructionMeter) instruction).getMeterId()));
                    break;
                case APPLY_ACTIONS:
                    ActionCodec.read(
                            ((OFInstructionApplyActions) instruction).getActions(), treatment.immediate(), driver);
                    break;
                case CLEAR_ACTIONS:
                    treatment.wipeDeferred();
                    break;
                case WRITE_ACTIONS:
                    ActionCodec.read(
                            ((OFInstructionWriteActions) instruction).getActions(), treatment.deferred(), driver);
                    break;
                case WRITE_METADATA:
                    OFInstructionWriteMetadata write = (OFInstructionWriteMetadata) instruction;
                    treatment.writeMetadata(
                            write.getMetadata().getValue(),
                            write.getMetadataMask().getValue());
                    break;
                case GOTO_TABLE:
                    treatment.transition((int)
                            ((OFInstructionGotoTable) instruction).getTableId().getValue());
                    break;
                default:
                    break; // Only a rule from outside ONOS has others.
            }
        }
        return treatment.build();
    }

    // The core knows each rule's timeouts already, and finds the rule by the fields set here.
    private static FlowRule.Builder rule(
            DriverExtensions driver, U64 cookie, TableId table, int priority, Match match) {
        return DefaultFlowRule.builder()
                .forDevice(driver.device)
                .withCookie(cookie.getValue())
                .forTable(table.getValue())
                .withPriority(priority)
                .withSelector(MatchCodec.read(match, driver))
                .withIdleTimeout(0);
    }

    private static FlowEntry entry(FlowRule rule, FlowEntryState state, Duration life, U64 packets, U64 bytes) {
        return new DefaultFlowEntry(
                rule, state, life.toNanos(), TimeUnit.NANOSECONDS, packets.getValue(), bytes.getValue());
    }
}
