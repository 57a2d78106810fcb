package org.bulkhead.qosprobe.run;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import lombok.RequiredArgsConstructor;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.qosprobe.analysis.AgentSamples;
import org.bulkhead.qosprobe.analysis.TrialAbortedException;
import org.bulkhead.qosprobe.analysis.TrialRecording;
import org.bulkhead.qosprobe.api.Experiment;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.experiment.ExperimentRunner;
import org.bulkhead.qosprobe.experiment.Testbed;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.plan.ProbeRules;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.MeterId;

/** A run under way, on a thread of its own. It is the {@link Testbed} of its experiment. */
@Slf4j
@RequiredArgsConstructor
final class ActiveRun implements Testbed {
    private static final int CHECK_MILLIS = 50;
    /** Enough for the source to call three times. */
    private static final int START_MILLIS = 700;

    private static final int ANSWER_MILLIS = 20_000;
    private static final int STOP_MILLIS = 2_000;
    private static final AtomicLong TASKS = new AtomicLong(new Random().nextInt(1 << 30));

    /** The fields that are known from the start. */
    final ProbeRun initial;

    final RunPlan request;
    final ProbeRoute route;
    private final ProbeAgent source;
    private final ProbeAgent sink;
    private final ProbeNetwork network;
    private final DoubleSupplier clock;

    private volatile ProbeVerdict abort;

    private volatile Supplier<ProbeRun> current = () -> running("starting", 0);
    private ProbeNetwork.RunFlows access;
    private ProbeTask task;
    private double start;

    /** Returns when nothing of the run is left on the switches. */
    ProbeVerdict run(ExperimentRunner runner) {
        List.of(source, sink).forEach(probe -> probe.setBusy(true));
        try {
            access = network.open(route, request.experiment == Experiment.PACKET_IN_DELAY);
            try {
                ProbeVerdict verdict = runner.run(this, this::showStep);
                return abort == null ? verdict : abort;
            } finally {
                access.close();
            }
        } catch (RuntimeException | Error e) {
            log.error("Run {} failed", initial.id, e);
            return ProbeFinding.INTERRUPTED.because("An internal error ended the run; ONOS's log has the details.");
        } finally {
            List.of(source, sink).forEach(probe -> probe.setBusy(false));
        }
    }

    void abort(ProbeVerdict why) {
        if (abort == null) {
            abort = why;
        }
    }

    ProbeRun describe() {
        return current.get();
    }

    @Override
    public double now() {
        return clock.getAsDouble();
    }

    @Override
    public void sleepUntil(double time) {
        for (check(); now() < time; check()) {
            pause(Math.min(CHECK_MILLIS, time - now()));
        }
    }

    @Override
    public ProbeTask newTask(int seconds, int stepMillis) {
        return new ProbeTask(TASKS.incrementAndGet(), seconds, stepMillis);
    }

    @Override
    public ProbeRules rules(ProbeTask of) {
        return new ProbeRules(network.app(), route, of, request.experiment.usesQueues());
    }

    @Override
    public Confirmation offer(List<FlowRule> rules) {
        check();
        Confirmation answer = access.add(rules);
        check(); // A switch that is gone refuses everything.
        return answer;
    }

    @Override
    public Optional<MeterId> meter(int kbps) {
        check();
        return access.meter(kbps);
    }

    @Override
    public List<Long> readTable() {
        return access.readTable();
    }

    @Override
    public double start(ProbeTask next) {
        task = next;
        sink.assign(task, route.source.address, OptionalDouble.empty());
        await(sink, sink::isReady, now() + ANSWER_MILLIS);
        start = now() + START_MILLIS;
        source.assign(task, route.sink.address, OptionalDouble.of(start));
        return start;
    }

    @Override
    public TrialRecording collect() {
        for (ProbeAgent probe : List.of(source, sink)) {
            await(probe, () -> probe.result().isPresent(), start + 1000.0 * task.seconds + ANSWER_MILLIS);
        }
        return new TrialRecording(
                task,
                source.result().orElseGet(AgentSamples::new),
                sink.result().orElseGet(AgentSamples::new),
                start);
    }

    @Override
    public void clear() {
        source.withdraw();
        sink.withdraw();
        // Traffic that outlives its rules would come to the controller.
        double deadline = now() + STOP_MILLIS;
        while (!source.isIdle() && source.isOnline(now()) && now() < deadline) {
            pause(CHECK_MILLIS);
        }
        access.removeRules();
    }

    private void await(ProbeAgent probe, BooleanSupplier done, double deadline) {
        while (!done.getAsBoolean()) {
            if (now() > deadline) {
                throw new TrialAbortedException(
                        ProbeFinding.AGENT_FAILED, "The agent %s did not finish in time.", probe.name);
            }
            sleepUntil(now() + CHECK_MILLIS);
        }
    }

    private void check() {
        if (abort != null) {
            throw new TrialAbortedException(abort);
        }
        for (ConnectPoint port : route.ports()) {
            if (!network.isUp(port)) {
                throw new TrialAbortedException(
                        ProbeFinding.SWITCH_LOST, "The port %s went down, or its switch disconnected.", port);
            }
        }
        sink.check(now());
        source.check(now());
    }

    private void showStep(String activity, double from, double to, int seconds) {
        double began = now();
        current = () -> {
            double part = Math.min(0.95, (now() - began) / (1000.0 * seconds + 1));
            return running(activity, Math.floor(100 * (from + part * (to - from))) / 100);
        };
    }

    private ProbeRun running(String activity, Number progress) {
        return initial.toBuilder()
                .state(ProbeRun.State.RUNNING)
                .activity(activity)
                .progress(progress)
                .build();
    }

    private static void pause(double millis) {
        Uninterruptibles.sleepUninterruptibly((long) (1000 * millis), TimeUnit.MICROSECONDS);
    }
}
