package org.bulkhead.microbench;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.bulkhead.dosguard.analysis.SyntheticFrame;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.count.CounterTable;
import org.bulkhead.dosguard.mitigation.DosguardEngine;
import org.bulkhead.dosguard.mitigation.EdgePort;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.net.api.HeaderConstants;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** What one packet-in costs, from its raw bytes, in a flood of 10,000 new flows a second that nothing stops. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class CountBenchmark {
    private static final int SOURCE_MAC_TAIL = 8;
    private static final int ADDRESSES = 26;
    private static final int PORTS = 34;
    private static final int FRAMES_A_MILLISECOND = 10;
    private static final int FRAMES_A_WINDOW = 5_000;

    /** With {@code ports}, both ports vary. With {@code everything}, so do the MACs and the addresses. */
    @Param({"ports", "everything"})
    public String varied;

    private final SplittableRandom random = new SplittableRandom(1);
    private final FrameHeaders headers = new FrameHeaders();
    private final CounterTable table = new CounterTable();
    private final ByteBuffer frame = ByteBuffer.wrap(SyntheticFrame.of(
            2, HeaderConstants.TCP, IpAddress.valueOf("10.0.0.66"), 1, IpAddress.valueOf("10.0.1.10"), 80));
    private boolean everything;
    private long frames;
    private DosguardEngine engine;
    private EdgePort port;

    @Setup
    public void start() {
        everything = varied.equals("everything");
        engine = new DosguardEngine(DosguardSettings.unreachable(Map.of()), 1, 0, change -> {}, window -> {});
        port = engine.port(ConnectPoint.deviceConnectPoint("of:0000000000000001/2"));
    }

    /** With its share of closing the windows. */
    @Benchmark
    public boolean dosguard() {
        return engine.admit(port, next(), false, ++frames / FRAMES_A_MILLISECOND);
    }

    /** With the clock stopped, so that what it allocates is for counting alone. */
    @Benchmark
    public boolean withinWindow() {
        return engine.admit(port, next(), false, 1);
    }

    /** The counter table alone, which is reset as often as dosguard's. */
    @Benchmark
    public void thesis() {
        table.count(headers.read(2, next()));
        if (++frames % FRAMES_A_WINDOW == 0) {
            table.reset();
        }
    }

    /** Making up the frame, which the others include. */
    @Benchmark
    public byte[] none() {
        return next();
    }

    private byte[] next() {
        long bits = random.nextLong();
        frame.putInt(PORTS, (int) bits);
        if (everything) {
            frame.putLong(ADDRESSES, random.nextLong())
                    .putInt(SOURCE_MAC_TAIL, (int) (bits >>> 32))
                    .putInt(2, (int) (bits >>> 16));
        }
        return frame.array();
    }
}
