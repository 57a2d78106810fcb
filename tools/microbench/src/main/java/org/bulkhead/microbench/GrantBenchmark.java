package org.bulkhead.microbench;

import java.util.concurrent.TimeUnit;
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

/** A grant and its revocation, for the same hundred devices whatever the number of other grants. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
// A heap that is still growing would have its page faults measured.
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class GrantBenchmark {
    private static final int DEVICES = 100;

    @Param({"1000", "10000", "100000"})
    public int grants;

    private EngineFixture fixture;
    private int device;

    @Setup
    public void start() {
        fixture = new EngineFixture(grants);
    }

    @Benchmark
    public void isolation() {
        device = (device + 1) % DEVICES;
        fixture.revoke(fixture.grant(device, fixture.grantedService(device, EngineFixture.GRANTS_OF_A_DEVICE)));
    }
}
