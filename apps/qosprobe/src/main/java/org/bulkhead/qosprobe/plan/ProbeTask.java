package org.bulkhead.qosprobe.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;

/** The traffic of one trial, as both agents are told it. */
public final class ProbeTask {
    private static final int FIRST_PORT = 5_300;
    public static final int FIRST_STREAM_PORT = 10_000;
    /** A dip of a second must show, however coarse the stored series are. */
    private static final int COARSEST_STEP_MILLIS = 750;

    private static final int PORTS = 100;
    private static final int PORTS_PER_TASK = 4;

    public final long number;
    public final int seconds;
    private final int stepMillis;
    private final int firstPort;
    private final List<ObjectNode> flows = new ArrayList<>();
    private final List<ObjectNode> streams = new ArrayList<>();

    /** Tasks with consecutive numbers differ in their ports, so that none meets the last one's sockets or rules. */
    public ProbeTask(long number, int seconds, int stepMillis) {
        this.number = number;
        this.seconds = seconds;
        this.stepMillis = Math.min(stepMillis, COARSEST_STEP_MILLIS);
        firstPort = FIRST_PORT + (int) (number * PORTS_PER_TASK % PORTS);
    }

    public static boolean usesPort(int port) {
        return port >= FIRST_PORT && port < FIRST_PORT + PORTS;
    }

    public int port(int flow) {
        return firstPort + flow;
    }

    public int echoPort() {
        return firstPort + PORTS_PER_TASK - 1;
    }

    /** Adds an iperf3 test. TCP sends at most this rate, and UDP just this rate. */
    public void addFlow(Protocol protocol, int kbps, int afterSeconds, int forSeconds) {
        flows.add(Json.object()
                .put("port", port(flows.size()))
                .put("udp", protocol == Protocol.UDP)
                .put("kbps", kbps)
                .put("afterMillis", 1000 * afterSeconds)
                .put("seconds", forSeconds));
    }

    /** Adds datagrams that the sink sends back. {@link ProbeRules#stream} makes the rule for the same number. */
    public void addStream(int stream, int afterMillis, int count, int everyMillis, boolean untilAnswered) {
        streams.add(Json.object()
                .put("sourcePort", FIRST_STREAM_PORT + stream)
                .put("afterMillis", afterMillis)
                .put("count", count)
                .put("everyMillis", everyMillis)
                .put("untilAnswered", untilAnswered));
    }

    public int flows() {
        return flows.size();
    }

    public int streams() {
        return streams.size();
    }

    public ObjectNode forSink(IpAddress source) {
        return toJson(source).putNull("start");
    }

    public ObjectNode forSource(IpAddress sink, double start) {
        return toJson(sink).put("start", start);
    }

    private ObjectNode toJson(IpAddress peer) {
        ObjectNode json = Json.object()
                .put("peer", peer.toString())
                .put("seconds", seconds)
                .put("stepMillis", stepMillis)
                .put("echoPort", echoPort());
        json.putArray("flows").addAll(flows);
        json.putArray("streams").addAll(streams);
        return json;
    }
}
