package org.bulkhead.ops.doctor;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.onoscompat.api.ComponentSettings;
import org.bulkhead.onoscompat.api.ConflictingApps;
import org.bulkhead.southbound.api.FlowPriority;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.IndexTableId;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions.OutputInstruction;

/** Other apps and their rules. Without isolation some app has to forward, so much less is wrong. */
@RequiredArgsConstructor
final class ForeignAppCheck {

    private final boolean isolating;

    Stream<DoctorFinding> apps(Set<String> active) {
        return ConflictingApps.HARM.keySet().stream()
                .filter(app -> isolating && active.contains(app))
                .map(app -> DoctorFinding.problem(
                        DoctorCheck.RIVAL_APPS,
                        app,
                        "It is active: " + ConflictingApps.HARM.get(app) + ".",
                        "Run `app deactivate " + app + "`, and take it out of ONOS_APPS."));
    }

    /** The rules of one app that is not Bulkhead's. */
    Stream<DoctorFinding> rules(String app, List<FlowRule> rules) {
        int lowest = isolating ? FlowPriority.PUNT.priority : FlowPriority.PROBE.priority;
        List<FlowRule> harmful = rules.stream()
                .filter(rule -> rule.table().equals(IndexTableId.of(0)))
                .filter(rule -> isolating && forwards(rule) || rule.priority() >= lowest && !intercepts(rule))
                .collect(Collectors.toList());
        if (harmful.isEmpty()) {
            return Stream.empty();
        }
        FlowRule example =
                harmful.stream().filter(ForeignAppCheck::forwards).findFirst().orElse(harmful.get(0));
        String which = String.format(
                "It has %d %s, such as 0x%x at priority %d on %s, ",
                harmful.size(),
                harmful.size() == 1 ? "rule" : "rules",
                example.id().value(),
                example.priority(),
                example.deviceId());
        String remedy = "List them with `flows | grep " + app + "`. Remove them, or deactivate that app.";
        return Stream.of(
                isolating && forwards(example)
                        ? DoctorFinding.problem(
                                DoctorCheck.FOREIGN_RULES,
                                app,
                                which + "forwarding what isolation never checks.",
                                remedy)
                        : DoctorFinding.warning(
                                DoctorCheck.FOREIGN_RULES, app, which + "that can hide Bulkhead's own.", remedy));
    }

    Stream<DoctorFinding> extraneousRules(boolean allowed) {
        if (!allowed) {
            return Stream.empty();
        }
        return Stream.of(DoctorFinding.warning(
                DoctorCheck.FOREIGN_RULES,
                "allowExtraneousRules",
                "ONOS leaves rules in place that no app made, and the doctor cannot see those.",
                "Run `cfg set " + ComponentSettings.FLOW_RULE_MANAGER + " allowExtraneousRules false`."));
    }

    private static boolean forwards(FlowRule rule) {
        return rule.treatment().tableTransition() != null
                || rule.treatment().allInstructions().stream()
                        .anyMatch(each -> each.type() == Instruction.Type.GROUP
                                || each instanceof OutputInstruction && !isToController(each));
    }

    private static boolean intercepts(FlowRule rule) {
        return !forwards(rule) && rule.treatment().allInstructions().stream().anyMatch(ForeignAppCheck::isToController);
    }

    private static boolean isToController(Instruction instruction) {
        return instruction instanceof OutputInstruction
                && ((OutputInstruction) instruction).port().equals(PortNumber.CONTROLLER);
    }
}
