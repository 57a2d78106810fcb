package org.bulkhead.qosprobe.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.qosprobe.analysis.ProbeFinding;
import org.bulkhead.qosprobe.analysis.ProbeVerdict;
import org.bulkhead.qosprobe.analysis.TrialRecording;
import org.bulkhead.qosprobe.experiment.ExperimentRunner;
import org.bulkhead.qosprobe.experiment.Testbed;
import org.bulkhead.qosprobe.plan.Experiment;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.qosprobe.plan.ProbeRules;
import org.bulkhead.qosprobe.plan.ProbeTask;
import org.bulkhead.qosprobe.plan.RunPlan;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.MeterId;

/** A run under way. It is the {@link Testbed} of its own procedure, on a thread of its own. */
@Slf4j
final class ActiveRun implements Testbed {
    private static final int CHECK_MILLIS = 50;
    /** Enough for the source to call three times. */
    private static final int START_MILLIS = 700;

    private static final int ANSWER_MILLIS = 20_000;
    private static final int STOP_MILLIS = 2_000;
    private static final AtomicLong TASKS = new AtomicLong(new Random().nextInt(1 << 30));

    final RunPlan request;
    final ProbeRoute route;
    private final ProbeAgent source;
    private final ProbeAgent sink;
    private final ProbeNetwork network;
    private final DoubleSupplier clock;
    private final ExperimentRunner runner;
    /** What is known of the run from its start. */
    private final ObjectNode heading;

    private volatile ProbeVerdict abort;
    private volatile Supplier<ObjectNode> progress =
            () -> Json.object().put("activity", "starting").put("progress", 0);
    private ProbeNetwork.Access access;
    private ProbeTask task;
    private double start;

    ActiveRun(
            ObjectNode heading,
            RunPlan request,
            ProbeRoute route,
            ProbeAgent source,
            ProbeAgent sink,
            ProbeNetwork network,
            DoubleSupplier clock) {
        this.heading = heading;
        this.request = request;
        this.route = route;
        this.source = source;
        this.sink = sink;
        this.network = network;
        this.clock = clock;
        runner = new ExperimentRunner(request);
    }

    /** Returns when nothing of the run is left on the switches. */
    ProbeVerdict run() {
        List.of(source, sink).forEach(probe -> probe.setBusy(true));
        try {
            access = network.open(route, request.experiment == Experiment.PACKET_IN_DELAY);
            try {
                ProbeVerdict verdict = runner.run(this, this::note);
                return abort == null ? verdict : abort;
            } finally {
                access.close();
            }
        } catch (RuntimeException | Error e) {
            log.error("Run {} failed", heading.get("id"), e);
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

    ObjectNode toJson() {
        return heading.deepCopy().put("state", "running").setAll(progress.get());
    }

    ObjectNode summary() {
        return heading.deepCopy().setAll(runner.summary());
    }

    ObjectNode details() {
        return runner.details();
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
        String id = Long.toString(task.number);
        sink.assign(id, task.forSink(route.source.address));
        await(sink, sink::isReady, now() + ANSWER_MILLIS);
        start = now() + START_MILLIS;
        source.assign(id, task.forSource(route.sink.address, start));
        return start;
    }

    @Override
    public TrialRecording collect() {
        for (ProbeAgent probe : List.of(source, sink)) {
            await(probe, () -> probe.result().isPresent(), start + 1000.0 * task.seconds + ANSWER_MILLIS);
        }
        return new TrialRecording(
                task, source.result().orElse(Json.object()), sink.result().orElse(Json.object()), start);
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
                throw ProbeFinding.AGENT_FAILED
                        .because("The agent %s did not finish in time.", probe.name)
                        .stop();
            }
            sleepUntil(now() + CHECK_MILLIS);
        }
    }

    private void check() {
        if (abort != null) {
            throw abort.stop();
        }
        for (ConnectPoint port : route.ports()) {
            if (!network.isUp(port)) {
                throw ProbeFinding.SWITCH_LOST
                        .because("The port %s went down, or its switch disconnected.", port)
                        .stop();
            }
        }
        sink.check(now());
        source.check(now());
    }

    private void note(String activity, double from, double to, int seconds) {
        double began = now();
        progress = () -> {
            double part = Math.min(0.95, (now() - began) / (1000.0 * seconds + 1));
            return Json.object()
                    .put("activity", activity)
                    .put("progress", Math.floor(100 * (from + part * (to - from))) / 100);
        };
    }

    private static void pause(double millis) {
        Uninterruptibles.sleepUninterruptibly((long) (1000 * millis), TimeUnit.MICROSECONDS);
    }
}
