package org.bulkhead.southbound.openflow;

import lombok.RequiredArgsConstructor;
import org.bulkhead.onoscompat.api.PortStates;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.net.ConnectPoint;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.onosproject.openflow.controller.OpenFlowSwitchListener;
import org.onosproject.openflow.controller.RoleState;
import org.projectfloodlight.openflow.protocol.OFPortReason;
import org.projectfloodlight.openflow.protocol.OFPortStatus;

/**
 * On a cluster, reports switches and ports from this node's own channels. ONOS's view will not do there:
 * any master that loses its channel reports every cable as pulled, which would cut the connections behind them.
 */
@RequiredArgsConstructor
final class ChannelTopologySource implements OpenFlowSwitchListener, AutoCloseable {
    private final OpenFlowController controller;
    private final TopologyListener listener;

    void start() {
        controller.addListener(this);
        controller.getSwitches().forEach(sw -> report(sw.getDpid()));
    }

    @Override
    public void close() {
        controller.removeListener(this);
    }

    @Override
    public void switchAdded(Dpid dpid) {
        report(dpid);
    }

    @Override
    public void switchRemoved(Dpid dpid) {
        report(dpid);
    }

    @Override
    public void switchChanged(Dpid dpid) {
        report(dpid);
    }

    @Override
    public synchronized void portChanged(Dpid dpid, OFPortStatus status) {
        boolean up = status.getReason() != OFPortReason.DELETE && PortStates.isUp(status.getDesc());
        report(new ConnectPoint(OpenFlowTables.device(dpid), PortStates.number(status.getDesc())), up);
    }

    @Override
    public void receivedRoleReply(Dpid dpid, RoleState requested, RoleState response) {}

    private synchronized void report(Dpid dpid) {
        OpenFlowSwitch sw = controller.getSwitch(dpid);
        listener.switchChanged(OpenFlowTables.device(dpid), sw != null);
        if (sw != null) {
            PortStates.of(sw)
                    .forEach((number, up) -> report(new ConnectPoint(OpenFlowTables.device(dpid), number), up));
        }
    }

    private void report(ConnectPoint port, boolean up) {
        if (!port.port().isLogical()) {
            listener.portChanged(port, up);
        }
    }
}
