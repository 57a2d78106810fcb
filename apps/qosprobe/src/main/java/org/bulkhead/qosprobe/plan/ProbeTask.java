package org.bulkhead.qosprobe.plan;

import java.util.ArrayList;
import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.Protocol;

/** The traffic of one trial. Its public fields are what both agents are sent. */
public final class ProbeTask {
    static final int FIRST_STREAM_PORT = 10_000;

    private static final int FIRST_PORT = 5_300;
    /** A dip of a second must show, however coarse the stored series are. */
    private static final int COARSEST_STEP_MILLIS = 750;

    private static final int PORTS = 100;
    private static final int PORTS_PER_TASK = 4;

    public final String id;
    public final int seconds;
    public final int stepMillis;
    public final int echoPort;
    public final List<IperfFlow> flows = new ArrayList<>();
    public final List<EchoStream> streams = new ArrayList<>();
    private final int firstPort;

    /** An iperf3 test. TCP sends at most its rate, and UDP exactly that. */
    @RequiredArgsConstructor
    public static final class IperfFlow {
        public final int port;
        public final boolean udp;
        public final int kbps;
        public final int afterMillis;
        public final int seconds;
    }

    /** Datagrams that the sink sends back. */
    @RequiredArgsConstructor
    public static final class EchoStream {
        public final int sourcePort;
        public final int afterMillis;
        public final int count;
        public final int everyMillis;
        public final boolean untilAnswered;
    }

    /** Tasks with consecutive numbers differ in their ports, so that none meets the last one's sockets or rules. */
    public ProbeTask(long number, int seconds, int stepMillis) {
        this.id = Long.toString(number);
        this.seconds = seconds;
        this.stepMillis = Math.min(stepMillis, COARSEST_STEP_MILLIS);
        firstPort = FIRST_PORT + (int) (number * PORTS_PER_TASK % PORTS);
        echoPort = firstPort + PORTS_PER_TASK - 1;
    }

    public static boolean usesPort(int port) {
        return port >= FIRST_PORT && port < FIRST_PORT + PORTS;
    }

    int port(int flow) {
        return firstPort + flow;
    }

    public void addFlow(Protocol protocol, int kbps, int afterSeconds, int forSeconds) {
        flows.add(new IperfFlow(port(flows.size()), protocol == Protocol.UDP, kbps, 1000 * afterSeconds, forSeconds));
    }

    /** {@link ProbeRules#stream} makes the rule for the stream with the same number. */
    public void addStream(int stream, int afterMillis, int count, int everyMillis, boolean untilAnswered) {
        streams.add(new EchoStream(FIRST_STREAM_PORT + stream, afterMillis, count, everyMillis, untilAnswered));
    }
}
