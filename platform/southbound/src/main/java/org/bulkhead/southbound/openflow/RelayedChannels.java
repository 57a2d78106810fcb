package org.bulkhead.southbound.openflow;

import com.google.common.collect.Iterables;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.LeaderUplink;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.ThreadOwner;
import org.onosproject.cluster.NodeId;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.DeviceId;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.onosproject.openflow.controller.OpenFlowSwitch;
import org.projectfloodlight.openflow.protocol.OFErrorMsg;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPortStatsReply;

/** The leader's channels. ONOS lets only a switch's master speak to it, so the masters pass messages on both ways. */
final class RelayedChannels implements OpenFlowChannels, ThreadOwner {
    private static final String DOWN = "to-switch";
    private static final Duration RPC_TIMEOUT = Duration.ofSeconds(3);

    private final OpenFlowController controller;
    private final MastershipService mastership;
    private final ClusterRpc rpc;
    private final BooleanSupplier leading;
    private final LeaderUplink uplink;
    private final List<OpenFlowEventListener> listeners = new CopyOnWriteArrayList<>();
    private final Lifecycle running = new Lifecycle();

    RelayedChannels(
            OpenFlowController controller, MastershipService mastership, ClusterRpc rpc, BooleanSupplier leading) {
        this.controller = controller;
        this.mastership = mastership;
        this.rpc = rpc;
        this.leading = leading;
        uplink = running.own(new LeaderUplink(rpc, "from-switch", item -> MessageCodec.read(item, this::dispatch)));
        running.own(rpc.serve(DOWN, message -> {
            MessageCodec.read(ByteBuffer.wrap(message.body), controller::write);
            return ClusterMessage.EMPTY;
        }));
        OpenFlowEventListener listener = this::onMessage;
        controller.addEventListener(listener);
        running.own(() -> controller.removeEventListener(listener));
    }

    @Override
    public Iterable<Dpid> switches() {
        return Iterables.transform(controller.getSwitches(), OpenFlowSwitch::getDpid);
    }

    @Override
    public void send(Dpid dpid, Function<OFFactory, OFMessage> message) {
        OpenFlowSwitch sw = controller.getSwitch(dpid);
        if (sw == null || !leading.getAsBoolean()) {
            return;
        }
        NodeId master = mastership.getMasterFor(DeviceId.deviceId(Dpid.uri(dpid)));
        if (master == null || master.id().equals(rpc.self())) {
            sw.sendMsg(message.apply(sw.factory()));
        } else {
            byte[] bytes = MessageCodec.write(dpid, message.apply(sw.factory()));
            rpc.call(master.id(), DOWN, ClusterMessage.of("", bytes), RPC_TIMEOUT);
        }
    }

    @Override
    public AutoCloseable listen(OpenFlowEventListener listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    @Override
    public Optional<String> fault() {
        return running.fault();
    }

    @Override
    public void close() {
        running.close();
    }

    private void onMessage(Dpid dpid, OFMessage message) {
        if (leading.getAsBoolean()) {
            dispatch(dpid, message);
        } else if (message instanceof OFFlowStatsReply
                || message instanceof OFGroupDescStatsReply
                || message instanceof OFGroupStatsReply
                || message instanceof OFPortStatsReply
                || message instanceof OFFlowRemoved
                || message instanceof OFErrorMsg) {
            uplink.offer(List.of(dpid, message.getType()), MessageCodec.write(dpid, message));
        }
    }

    private void dispatch(Dpid dpid, OFMessage message) {
        listeners.forEach(listener -> listener.handleMessage(dpid, message));
    }
}
