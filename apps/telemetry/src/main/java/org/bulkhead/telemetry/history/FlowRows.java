package org.bulkhead.telemetry.history;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.bulkhead.net.api.FlowRecord.Outcome;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.AttributedFlow.SourceCheck;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Flows as rows of the table {@code flows}. Addresses are their 4 or 16 bytes, and times are milliseconds. */
final class FlowRows {
    private static final String COLUMNS =
            "start, finish, protocol, source, source_port, destination, destination_port, packets, bytes, reply_packets, reply_bytes, tcp_flags, outcome, estimated, continued, source_check, port, user, device, service";
    static final String CREATE = "CREATE TABLE flows (" + COLUMNS + ")";
    static final String INSERT = "INSERT INTO flows VALUES (" + COLUMNS.replaceAll("\\w+", "?") + ")";
    /** Stored as their places in these lists, which only ever grow. */
    private static final List<Outcome> OUTCOMES = List.of(Outcome.UNKNOWN, Outcome.FAILED, Outcome.ANSWERED);

    private static final List<SourceCheck> CHECKS =
            List.of(SourceCheck.UNCHECKED, SourceCheck.VERIFIED, SourceCheck.FORGED);

    private FlowRows() {}

    static List<Object> write(AttributedFlow flow) {
        return Arrays.asList(
                flow.start,
                flow.end,
                flow.ipProtocol,
                flow.source.toOctets(),
                flow.sourcePort,
                flow.destination.toOctets(),
                flow.destinationPort,
                flow.packets,
                flow.bytes,
                flow.replyPackets,
                flow.replyBytes,
                flow.tcpFlags,
                OUTCOMES.indexOf(flow.outcome),
                flow.estimated,
                flow.continued,
                CHECKS.indexOf(flow.sourceCheck),
                Objects.toString(flow.port, null),
                flow.user,
                flow.device == null ? null : flow.device.toLong(),
                flow.service);
    }

    static AttributedFlow read(ResultSet row) throws SQLException {
        String port = row.getString("port");
        return AttributedFlow.builder()
                .start(row.getLong("start"))
                .end(row.getLong("finish"))
                .ipProtocol(row.getInt("protocol"))
                .source(address(row.getBytes("source")))
                .sourcePort(row.getInt("source_port"))
                .destination(address(row.getBytes("destination")))
                .destinationPort(row.getInt("destination_port"))
                .packets(row.getLong("packets"))
                .bytes(row.getLong("bytes"))
                .replyPackets(row.getLong("reply_packets"))
                .replyBytes(row.getLong("reply_bytes"))
                .tcpFlags(row.getInt("tcp_flags"))
                .outcome(OUTCOMES.get(row.getInt("outcome")))
                .estimated(row.getBoolean("estimated"))
                .continued(row.getBoolean("continued"))
                .sourceCheck(CHECKS.get(row.getInt("source_check")))
                .port(port == null ? null : ConnectPoint.deviceConnectPoint(port))
                .user(row.getString("user"))
                .device(row.getObject("device") == null ? null : MacAddress.valueOf(row.getLong("device")))
                .service(row.getString("service"))
                .build();
    }

    static IpAddress address(byte[] octets) {
        return IpAddress.valueOf(
                octets.length == IpAddress.INET_BYTE_LENGTH ? IpAddress.Version.INET : IpAddress.Version.INET6, octets);
    }
}
