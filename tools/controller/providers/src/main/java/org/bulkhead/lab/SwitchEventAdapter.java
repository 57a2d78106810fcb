package org.bulkhead.lab;

import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitchListener;
import org.onosproject.openflow.controller.RoleState;
import org.projectfloodlight.openflow.protocol.OFPortStatus;

/** Lets a provider handle only the switch events that concern it. */
interface SwitchEventAdapter extends OpenFlowSwitchListener {
    @Override
    default void switchRemoved(Dpid dpid) {}

    @Override
    default void switchChanged(Dpid dpid) {}

    @Override
    default void portChanged(Dpid dpid, OFPortStatus status) {}

    @Override
    default void receivedRoleReply(Dpid dpid, RoleState requested, RoleState response) {}

    /** Starts listening, and catches up on the switches that connected earlier. */
    default void listenTo(OpenFlowController controller) {
        controller.addListener(this);
        controller.getSwitches().forEach(sw -> switchAdded(sw.getDpid()));
    }
}
