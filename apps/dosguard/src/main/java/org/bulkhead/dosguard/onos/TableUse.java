package org.bulkhead.dosguard.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFFlowModFailedCode;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.errormsg.OFFlowModFailedErrorMsg;

/** Notices tables that are nearly full, by their configured size or by the size at which they refused a rule. */
public final class TableUse implements OpenFlowEventListener {
    private static final double CROWDED = 0.75;
    /** No switch is this small, so such a refusal is about something else, such as one kind of match. */
    private static final int LEAST_SIZE = 500;

    private final FlowRuleService flows;
    private final OpenFlowController controller;
    private final Set<DeviceId> refused = ConcurrentHashMap.newKeySet();
    private final Map<DeviceId, Integer> proven = new HashMap<>();

    public TableUse(FlowRuleService flows, OpenFlowController controller) {
        this.flows = flows;
        this.controller = controller;
    }

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        if (message instanceof OFFlowModFailedErrorMsg
                && ((OFFlowModFailedErrorMsg) message).getCode() == OFFlowModFailedCode.TABLE_FULL) {
            refused.add(DeviceId.deviceId(Dpid.uri(dpid)));
        }
    }

    /** The size of the smallest table that is nearly full, or 0. */
    int smallestCrowded(int configuredSize) {
        int smallest = 0;
        for (OpenFlowSwitch sw : controller.getMasterSwitches()) {
            DeviceId device = DeviceId.deviceId(Dpid.uri(sw.getId()));
            boolean full = refused.remove(device);
            if (configuredSize == 0 && !full && !proven.containsKey(device)) {
                continue;
            }
            int rules = flows.getFlowRuleCount(device);
            if (full && rules >= LEAST_SIZE) {
                proven.put(device, rules);
            } else if (rules > proven.getOrDefault(device, rules) / CROWDED) {
                proven.remove(device);
            }
            int size = configuredSize > 0 ? configuredSize : proven.getOrDefault(device, 0);
            if (size > 0 && rules >= CROWDED * size && (smallest == 0 || size < smallest)) {
                smallest = size;
            }
        }
        return smallest;
    }
}
