package org.bulkhead.southbound.openflow;

import com.google.common.collect.Lists;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.onosproject.openflow.controller.Dpid;
import org.projectfloodlight.openflow.exceptions.OFParseError;
import org.projectfloodlight.openflow.protocol.OFFactories;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;

/** A switch's id and one OpenFlow message, as bytes. */
final class MessageCodec {
    /** ONOS joins the parts of a table into one reply, whose length no longer fits OpenFlow's 16 bits. */
    private static final int ENTRIES_A_PART = 50;

    private MessageCodec() {}

    static byte[] write(Dpid dpid, OFMessage message) {
        ByteBuf bytes = Unpooled.buffer().writeLong(dpid.value());
        if (message instanceof OFFlowStatsReply
                && !((OFFlowStatsReply) message).getEntries().isEmpty()) {
            OFFlowStatsReply table = (OFFlowStatsReply) message;
            Lists.partition(table.getEntries(), ENTRIES_A_PART)
                    .forEach(part ->
                            table.createBuilder().setEntries(part).build().writeTo(bytes));
        } else {
            message.writeTo(bytes);
        }
        return ByteBufUtil.getBytes(bytes);
    }

    static void read(ByteBuffer written, BiConsumer<Dpid, OFMessage> receiver) {
        ByteBuf bytes = Unpooled.wrappedBuffer(written);
        Dpid dpid = new Dpid(bytes.readLong());
        OFMessage message = next(bytes);
        if (bytes.isReadable()) {
            OFFlowStatsReply first = (OFFlowStatsReply) message;
            List<OFFlowStatsEntry> entries = new ArrayList<>(first.getEntries());
            while (bytes.isReadable()) {
                entries.addAll(((OFFlowStatsReply) next(bytes)).getEntries());
            }
            message = first.createBuilder().setEntries(entries).build();
        }
        receiver.accept(dpid, message);
    }

    private static OFMessage next(ByteBuf bytes) {
        try {
            return OFFactories.getGenericReader().readFrom(bytes);
        } catch (OFParseError e) {
            throw new IllegalArgumentException("another node relayed a damaged OpenFlow message", e);
        }
    }
}
