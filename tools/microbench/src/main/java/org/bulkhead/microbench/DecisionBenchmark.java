package org.bulkhead.microbench;

import com.google.common.primitives.Longs;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.bulkhead.isolation.access.DnsAnswerTable;
import org.bulkhead.isolation.access.GrantTable;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.access.QuarantineTable;
import org.bulkhead.isolation.access.RelatedConnectionTable;
import org.bulkhead.isolation.access.StandingRuleDevices;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;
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

/** One decision. The queries go through every grant in a random order, and one in eleven is denied. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
// A heap that is still growing would have its page faults measured.
@Fork(
        value = 1,
        jvmArgsAppend = {"-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class DecisionBenchmark {
    @Param({"10000", "100000"})
    public int grants;

    private Policy policy;
    private PolicyEvaluator evaluator;
    /** A source address above a destination address. */
    private long[] questions;

    private int asked;

    @Setup
    public void start() {
        EngineFixture fixture = new EngineFixture(grants);
        policy = fixture.policy;
        BindingTable bindings = new BindingTable(
                new EngineContext(fixture.policy, fixture),
                fixture.repositories.bindings,
                (binding, now) -> {},
                EngineFixture.NOW);
        evaluator = new PolicyEvaluator(
                bindings,
                new GrantTable(fixture.repositories.grants),
                new QuarantineTable(fixture.repositories.quarantines),
                new StandingRuleDevices(bindings, fixture.repositories.ruleHolders.load()),
                new RelatedConnectionTable(fixture.repositories.relatedConnections, EngineFixture.NOW),
                new DnsAnswerTable(fixture.repositories.dnsAnswers));
        questions = new long[grants + fixture.devices];
        for (int i = 0; i < questions.length; i++) {
            int device = i % fixture.devices;
            int service = fixture.grantedService(device, i / fixture.devices);
            questions[i] = (long) EngineFixture.deviceAddress(device) << 32 | EngineFixture.serviceAddress(service);
        }
        Collections.shuffle(Longs.asList(questions), new Random(1));
        long allowed =
                LongStream.of(questions).filter(any -> isolation().allows()).count();
        if (allowed != grants) {
            throw new IllegalStateException(allowed + " connections were allowed by " + grants + " grants");
        }
    }

    @Benchmark
    public Decision isolation() {
        return evaluator.evaluate(policy, none(), EngineFixture.NOW);
    }

    /** Making up the connection, as a frame's parser would have. */
    @Benchmark
    public FiveTuple none() {
        asked = (asked + 1) % questions.length;
        IpAddress source = IpAddress.valueOf((int) (questions[asked] >> 32));
        return new FiveTuple(
                Protocol.TCP, source, 40_000, IpAddress.valueOf((int) questions[asked]), EngineFixture.PORT);
    }
}
