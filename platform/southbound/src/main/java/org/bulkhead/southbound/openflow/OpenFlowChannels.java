package org.bulkhead.southbound.openflow;

import com.google.common.collect.Iterables;
import java.util.function.Function;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFMessage;

/** OpenFlow messages to and from the switches themselves, past ONOS's services. */
interface OpenFlowChannels {
    Iterable<Dpid> switches();

    /** Sends nothing to a switch that is away. */
    void send(Dpid dpid, Function<OFFactory, OFMessage> message);

    /** Tells at least of errors, statistics, groups and removed rules, until the result is closed. */
    AutoCloseable listen(OpenFlowEventListener listener);

    /** To the switches that this node is the master of. */
    static OpenFlowChannels local(OpenFlowController controller) {
        return new OpenFlowChannels() {
            @Override
            public Iterable<Dpid> switches() {
                return Iterables.transform(controller.getMasterSwitches(), OpenFlowSwitch::getDpid);
            }

            @Override
            public void send(Dpid dpid, Function<OFFactory, OFMessage> message) {
                OpenFlowSwitch sw = controller.getSwitch(dpid);
                if (sw != null) {
                    sw.sendMsg(message.apply(sw.factory()));
                }
            }

            @Override
            public AutoCloseable listen(OpenFlowEventListener listener) {
                controller.addEventListener(listener);
                return () -> controller.removeEventListener(listener);
            }
        };
    }
}
