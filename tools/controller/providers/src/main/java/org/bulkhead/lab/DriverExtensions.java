package org.bulkhead.lab;

import java.util.Optional;
import java.util.function.Supplier;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.DeviceId;
import org.onosproject.net.driver.Behaviour;
import org.onosproject.net.driver.DriverHandler;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.ExtensionCriterion;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;
import org.onosproject.net.flow.instructions.Instructions.ExtensionInstructionWrapper;
import org.onosproject.openflow.controller.ExtensionSelectorInterpreter;
import org.onosproject.openflow.controller.ExtensionTreatmentInterpreter;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.action.OFAction;
import org.projectfloodlight.openflow.protocol.oxm.OFOxm;

/**
 * Translates a vendor's matches and actions through a switch's driver. As in stock ONOS, one that the driver lacks is
 * left out of the rule.
 */
@RequiredArgsConstructor
final class DriverExtensions {
    final DeviceId device;
    private final Supplier<DriverHandler> driver;

    Optional<OFOxm<?>> write(ExtensionCriterion match, OFFactory factory) {
        return behaviour(ExtensionSelectorInterpreter.class)
                .map(each -> each.mapSelector(factory, match.extensionSelector()));
    }

    Optional<Criterion> read(OFOxm<?> field) {
        return behaviour(ExtensionSelectorInterpreter.class)
                .map(each -> each.mapOxm(field))
                .map(match -> Criteria.extension(match, device));
    }

    Optional<OFAction> write(ExtensionInstructionWrapper action, OFFactory factory) {
        return behaviour(ExtensionTreatmentInterpreter.class)
                .map(each -> each.mapInstruction(factory, action.extensionInstruction()));
    }

    Optional<Instruction> read(OFAction action) {
        try {
            return behaviour(ExtensionTreatmentInterpreter.class)
                    .map(each -> each.mapAction(action))
                    .map(found -> Instructions.extension(found, device));
        } catch (UnsupportedOperationException e) {
            return Optional.empty();
        }
    }

    private <T extends Behaviour> Optional<T> behaviour(Class<T> type) {
        return Optional.of(driver.get())
                .filter(handler -> handler.hasBehaviour(type))
                .map(handler -> handler.behaviour(type));
    }
}
