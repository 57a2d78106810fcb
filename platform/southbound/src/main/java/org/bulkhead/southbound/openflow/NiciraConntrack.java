package org.bulkhead.southbound.openflow;

import java.util.Map;
import lombok.EqualsAndHashCode;
import org.bulkhead.southbound.api.Conntrack;
import org.bulkhead.southbound.api.FlowTable;
import org.onosproject.net.DeviceId;
import org.onosproject.net.behaviour.ExtensionSelectorResolver;
import org.onosproject.net.behaviour.ExtensionTreatmentResolver;
import org.onosproject.net.driver.DriverHandler;
import org.onosproject.net.flow.Extension;
import org.onosproject.net.flow.criteria.Criteria;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.ExtensionSelector;
import org.onosproject.net.flow.criteria.ExtensionSelectorType.ExtensionSelectorTypes;
import org.onosproject.net.flow.instructions.ExtensionPropertyException;
import org.onosproject.net.flow.instructions.ExtensionTreatment;
import org.onosproject.net.flow.instructions.ExtensionTreatmentType.ExtensionTreatmentTypes;
import org.onosproject.net.flow.instructions.Instruction;
import org.onosproject.net.flow.instructions.Instructions;

/** Open vSwitch's {@code ct} action and {@code ct_state} match, through the extensions of ONOS's driver. */
@EqualsAndHashCode(onlyExplicitlyIncluded = true)
final class NiciraConntrack implements Conntrack {
    private static final int COMMIT = 1;
    private static final short NO_TABLE = 0xff;
    private static final int ZONES = 65_535;

    @EqualsAndHashCode.Include
    private final DeviceId device;

    private final ExtensionSelectorResolver selectors;
    private final ExtensionTreatmentResolver treatments;

    NiciraConntrack(DeviceId device, DriverHandler driver) {
        this.device = device;
        selectors = driver.behaviour(ExtensionSelectorResolver.class);
        treatments = driver.behaviour(ExtensionTreatmentResolver.class);
    }

    @Override
    public Criterion state(int set, int unset) {
        ExtensionSelector match =
                selectors.getExtensionSelector(ExtensionSelectorTypes.NICIRA_MATCH_CONNTRACK_STATE.type());
        set(match, Map.of("ctState", (long) set, "ctStateMask", (long) (set | unset)));
        return Criteria.extension(match, device);
    }

    @Override
    public Instruction lookUp(FlowTable next) {
        return action(0, (short) next.id);
    }

    @Override
    public Instruction commit() {
        return action(COMMIT, NO_TABLE);
    }

    @Override
    public Instruction update() {
        return action(0, NO_TABLE);
    }

    @Override
    public Instruction clear() {
        return Instructions.extension(
                treatments.getExtensionInstruction(ExtensionTreatmentTypes.NICIRA_CT_CLEAR.type()), device);
    }

    private Instruction action(int flags, short table) {
        ExtensionTreatment action = treatments.getExtensionInstruction(ExtensionTreatmentTypes.NICIRA_CT.type());
        // The bridges of one machine share a tracker, and zone 0 is the machine's own.
        int zone = 1 + Math.floorMod(device.toString().hashCode(), ZONES);
        set(action, Map.of("flags", flags, "zone", zone, "recircTable", table));
        return Instructions.extension(action, device);
    }

    private static void set(Extension extension, Map<String, Object> properties) {
        try {
            for (Map.Entry<String, Object> property : properties.entrySet()) {
                extension.setPropertyValue(property.getKey(), property.getValue());
            }
        } catch (ExtensionPropertyException e) {
            throw new IllegalStateException("this ONOS's driver has another form of " + extension, e);
        }
    }
}
