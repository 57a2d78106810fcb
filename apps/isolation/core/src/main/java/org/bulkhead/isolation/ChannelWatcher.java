package org.bulkhead.isolation;

import org.bulkhead.common.onos.PortStates;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.onosproject.openflow.controller.OpenFlowSwitchListener;
import org.onosproject.openflow.controller.RoleState;
import org.projectfloodlight.openflow.protocol.OFPortReason;
import org.projectfloodlight.openflow.protocol.OFPortStatus;

/**
 * On a cluster, tells the engine of switches and ports from the leader's own channels. ONOS's view will not do there:
 * any master that loses its channel reports every cable as pulled, which would cut the connections behind them.
 */
final class ChannelWatcher implements OpenFlowSwitchListener, AutoCloseable {
    private final OpenFlowController controller;
    private final EngineThread thread;

    ChannelWatcher(OpenFlowController controller, EngineThread thread) {
        this.controller = controller;
        this.thread = thread;
    }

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
        report(new ConnectPoint(device(dpid), PortStates.number(status.getDesc())), up);
    }

    @Override
    public void receivedRoleReply(Dpid dpid, RoleState requested, RoleState response) {}

    private synchronized void report(Dpid dpid) {
        OpenFlowSwitch sw = controller.getSwitch(dpid);
        thread.post((engine, now) -> engine.onSwitch(device(dpid), sw != null, now));
        if (sw != null) {
            PortStates.of(sw).forEach((number, up) -> report(new ConnectPoint(device(dpid), number), up));
        }
    }

    private void report(ConnectPoint port, boolean up) {
        if (!port.port().isLogical()) {
            thread.post((engine, now) -> engine.onPort(port, up, now));
        }
    }

    private static DeviceId device(Dpid dpid) {
        return DeviceId.deviceId(Dpid.uri(dpid));
    }
}
