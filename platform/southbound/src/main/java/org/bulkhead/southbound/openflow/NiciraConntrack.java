package org.bulkhead.southbound.openflow;

import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import lombok.EqualsAndHashCode;
import org.bulkhead.southbound.api.AddressExtensions;
import org.bulkhead.southbound.api.FlowTable;
import org.bulkhead.southbound.api.SwitchExtensions;
import org.onlab.packet.IpAddress;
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

/** Open vSwitch's {@code ct}, {@code nat}, {@code load} and tunnel actions and its {@code ct_state} match, through the extensions of ONOS's driver. */
@EqualsAndHashCode(onlyExplicitlyIncluded = true)
final class NiciraConntrack implements SwitchExtensions, AddressExtensions {
    private static final int COMMIT = 1;
    private static final short NO_TABLE = 0xff;
    private static final int ZONES = 65_535;
    private static final int NAT_DESTINATION = 2;
    private static final int NAT_HAS_IPV4 = 1;
    /** NXM_OF_IP_TOS, which IPv6 has too, and the offset and length of its DSCP as {@code load} encodes them. */
    static final long IP_TOS = 0x0a01;

    private static final int DSCP_BITS = 2 << 6 | 5;

    @EqualsAndHashCode.Include
    private final DeviceId device;

    private final ExtensionSelectorResolver selectors;
    private final ExtensionTreatmentResolver treatments;
    /** ONOS gives each extension a serializer of its own, which is larger than the rest of a flow. */
    private final Map<Object, Instruction> actions = new ConcurrentHashMap<>();

    private final Map<Integer, Criterion> states = new ConcurrentHashMap<>();

    NiciraConntrack(DeviceId device, DriverHandler driver) {
        this.device = device;
        selectors = driver.behaviour(ExtensionSelectorResolver.class);
        treatments = driver.behaviour(ExtensionTreatmentResolver.class);
    }

    @Override
    public Criterion state(int bits) {
        return states.computeIfAbsent(TRACKED | bits, all -> {
            ExtensionSelector match =
                    selectors.getExtensionSelector(ExtensionSelectorTypes.NICIRA_MATCH_CONNTRACK_STATE.type());
            set(match, Map.of("ctState", (long) all, "ctStateMask", (long) all));
            return Criteria.extension(match, device);
        });
    }

    @Override
    public Instruction lookUp(String zone, FlowTable next) {
        return track(0, zone, (short) next.id);
    }

    @Override
    public Instruction commit(String zone) {
        return track(COMMIT, zone, NO_TABLE);
    }

    @Override
    public Instruction setDscp(int dscp) {
        return action(ExtensionTreatmentTypes.NICIRA_LOAD, Map.of("dst", IP_TOS, "ofsNbits", DSCP_BITS, "value", (long)
                dscp));
    }

    @Override
    public Instruction commitAndLookUp(String zone, FlowTable next) {
        return track(COMMIT, zone, (short) next.id);
    }

    @Override
    public Instruction clear() {
        return action(ExtensionTreatmentTypes.NICIRA_CT_CLEAR, Map.of());
    }

    @Override
    public Instruction setTunnelDestination(IpAddress address) {
        return action(ExtensionTreatmentTypes.NICIRA_SET_TUNNEL_DST, Map.of("tunnelDst", address.getIp4Address()));
    }

    @Override
    public Instruction commitTo(String zone, IpAddress destination) {
        return track(
                COMMIT,
                zone,
                NO_TABLE,
                nat(Map.of("flags", NAT_DESTINATION, "presentFlags", NAT_HAS_IPV4, "ipAddressMin", destination)));
    }

    @Override
    public Instruction translate(String zone) {
        return track(0, zone, NO_TABLE, nat(Map.of()));
    }

    @Override
    public Instruction translateAndLookUp(String zone, FlowTable next) {
        return track(0, zone, (short) next.id, nat(Map.of()));
    }

    private ExtensionTreatment nat(Map<String, Object> properties) {
        return treatment(ExtensionTreatmentTypes.NICIRA_NAT, properties);
    }

    private Instruction track(int flags, String name, short table, ExtensionTreatment... nested) {
        // The bridges of one machine share a tracker, and zone 0 is the machine's own.
        int zone = 1
                + Math.floorMod(
                        Hashing.murmur3_32().hashUnencodedChars(device + name).asInt(), ZONES);
        // The only kind of list that the driver can serialise.
        List<ExtensionTreatment> actions = new ArrayList<>(List.of(nested));
        return action(
                ExtensionTreatmentTypes.NICIRA_CT,
                Map.of("flags", flags, "zone", zone, "recircTable", table, "nestedActions", actions));
    }

    private Instruction action(ExtensionTreatmentTypes type, Map<String, Object> properties) {
        return actions.computeIfAbsent(
                List.of(type, properties), any -> Instructions.extension(treatment(type, properties), device));
    }

    private ExtensionTreatment treatment(ExtensionTreatmentTypes type, Map<String, Object> properties) {
        ExtensionTreatment action = treatments.getExtensionInstruction(type.type());
        set(action, properties);
        return action;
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
