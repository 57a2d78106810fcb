package org.bulkhead.southbound.openflow;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.onoscompat.api.GroupRequestIds;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.southbound.api.FlowAction;
import org.bulkhead.southbound.api.FlowDump;
import org.bulkhead.southbound.api.FlowStats;
import org.bulkhead.southbound.api.SwitchListener;
import org.bulkhead.southbound.api.SwitchTables;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.openflow.controller.Dpid;
import org.projectfloodlight.openflow.protocol.OFFactory;
import org.projectfloodlight.openflow.protocol.OFFlowModFailedCode;
import org.projectfloodlight.openflow.protocol.OFFlowRemoved;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupDescStatsReply;
import org.projectfloodlight.openflow.protocol.OFGroupStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;
import org.projectfloodlight.openflow.protocol.OFPortStatsReply;
import org.projectfloodlight.openflow.protocol.OFType;
import org.projectfloodlight.openflow.protocol.OFVersion;
import org.projectfloodlight.openflow.protocol.errormsg.OFFlowModFailedErrorMsg;
import org.projectfloodlight.openflow.types.OFGroup;
import org.projectfloodlight.openflow.types.OFPort;
import org.projectfloodlight.openflow.types.TableId;

/** Asks switches for their tables, and turns their OpenFlow messages into the API's types. */
@RequiredArgsConstructor
final class OpenFlowTables implements SwitchTables {
    /** 1.5 has its counters in another form, and ONOS cannot write {@code ct} in it. */
    static final Set<OFVersion> VERSIONS = Set.of(OFVersion.OF_13, OFVersion.OF_14);

    private static final int TIMEOUT_SECONDS = 20;
    /** In a flow-mod, of which an error holds the start. */
    private static final int COOKIE_OFFSET = 8;

    private final OpenFlowChannels channels;
    private final Predicate<DeviceId> included;

    static DeviceId device(Dpid dpid) {
        return DeviceId.deviceId(Dpid.uri(dpid));
    }

    @Override
    public Set<DeviceId> switches() {
        return Streams.stream(channels.switches())
                .map(OpenFlowTables::device)
                .filter(included)
                .collect(Collectors.toSet());
    }

    @Override
    public void requestFlows(DeviceId device) {
        channels.send(Dpid.dpid(device.uri()), OpenFlowTables::flowRequest);
    }

    @Override
    public CompletableFuture<FlowDump> readFlows(DeviceId device) {
        return read(device, OpenFlowTables::flowRequest, OFFlowStatsReply.class)
                .thenApply(reply -> new OpenFlowDump(channels, Dpid.dpid(device.uri()), reply));
    }

    @Override
    public CompletableFuture<Map<Integer, List<List<FlowAction>>>> readGroups(DeviceId device) {
        return read(device, OpenFlowTables::groupRequest, OFGroupDescStatsReply.class)
                .thenApply(reply -> reply.getEntries().stream()
                        .collect(Collectors.toMap(group -> group.getGroup().getGroupNumber(), FlowDecoder::read)));
    }

    @Override
    public CompletableFuture<Map<Integer, List<Long>>> readBucketBytes(DeviceId device) {
        return read(
                        device,
                        factory -> factory.buildGroupStatsRequest()
                                .setXid(GroupRequestIds.next())
                                .setGroup(OFGroup.ALL)
                                .build(),
                        OFGroupStatsReply.class)
                .thenApply(reply -> reply.getEntries().stream()
                        .collect(Collectors.toMap(
                                group -> group.getGroup().getGroupNumber(),
                                group -> Lists.transform(
                                        group.getBucketStats(),
                                        bucket -> bucket.getByteCount().getValue()))));
    }

    @Override
    public CompletableFuture<Map<PortNumber, Long>> readSentBytes(DeviceId device) {
        return read(
                        device,
                        factory -> factory.buildPortStatsRequest()
                                .setPortNo(OFPort.ANY)
                                .build(),
                        OFPortStatsReply.class)
                .thenApply(reply -> reply.getEntries().stream()
                        .collect(Collectors.toMap(
                                port -> PortNumber.portNumber(port.getPortNo().getPortNumber()),
                                port -> port.getTxBytes().getValue())));
    }

    @Override
    public AutoCloseable listen(SwitchListener listener) {
        return channels.listen((dpid, message) -> {
            if (included.test(device(dpid))) {
                dispatch(dpid, message, listener);
            }
        });
    }

    private void dispatch(Dpid dpid, OFMessage message, SwitchListener listener) {
        if (message instanceof OFFlowStatsReply) {
            listener.flowsReported(device(dpid), new OpenFlowDump(channels, dpid, (OFFlowStatsReply) message));
        } else if (message instanceof OFFlowRemoved) {
            OFFlowRemoved gone = (OFFlowRemoved) message;
            int table =
                    gone.getVersion() == OFVersion.OF_10 ? 0 : gone.getTableId().getValue();
            listener.flowRemoved(
                    device(dpid),
                    new FlowStats(
                            gone.getCookie().getValue(),
                            table,
                            gone.getPacketCount().getValue(),
                            gone.getByteCount().getValue(),
                            0));
        } else if (message instanceof OFFlowModFailedErrorMsg) {
            OFFlowModFailedErrorMsg error = (OFFlowModFailedErrorMsg) message;
            long cookie = ByteBuffer.wrap(Arrays.copyOf(error.getData().getData(), COOKIE_OFFSET + Long.BYTES))
                    .getLong(COOKIE_OFFSET);
            listener.flowRejected(device(dpid), cookie, error.getCode() == OFFlowModFailedCode.TABLE_FULL);
        } else if (message.getType() == OFType.BARRIER_REPLY) {
            listener.barrierReplied(device(dpid));
        }
        if (message.getType() == OFType.STATS_REPLY) {
            listener.statisticsReplied(device(dpid));
        }
    }

    private <R> CompletableFuture<R> read(DeviceId device, Function<OFFactory, OFMessage> request, Class<R> type) {
        Dpid dpid = Dpid.dpid(device.uri());
        AtomicLong xid = new AtomicLong(-1);
        CompletableFuture<R> reply = new CompletableFuture<>();
        AutoCloseable listening = channels.listen((from, message) -> {
            if (from.equals(dpid) && type.isInstance(message) && message.getXid() == xid.get()) {
                reply.complete(type.cast(message));
            }
        });
        channels.send(dpid, factory -> {
            OFMessage message = request.apply(factory);
            xid.set(message.getXid());
            return message;
        });
        return reply.orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                .whenComplete((result, failure) -> Lifecycle.quietly(listening));
    }

    private static OFMessage groupRequest(OFFactory factory) {
        return factory.buildGroupDescStatsRequest()
                .setXid(GroupRequestIds.next())
                .build();
    }

    /** Always for all tables: ONOS reads every reply, and takes a flow that is not in it for lost. */
    private static OFMessage flowRequest(OFFactory factory) {
        return factory.buildFlowStatsRequest()
                .setMatch(factory.matchWildcardAll())
                .setTableId(TableId.ALL)
                .setOutPort(OFPort.ANY)
                .build();
    }
}
