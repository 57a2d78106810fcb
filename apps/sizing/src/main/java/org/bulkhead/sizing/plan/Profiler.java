package org.bulkhead.sizing.plan;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.sizing.api.ProfilingRequest;
import org.bulkhead.sizing.api.ProfilingRun;
import org.bulkhead.sizing.api.SizingReport;

/** Hands each run's samples to its agent, one at a time. A run goes on after a restart. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Profiler {
    private final CachedRecords<ProfilingRun> runs;
    private final ProfileLibrary profiles;
    private final InstanceTable instances;
    /** Says why an instance must not be loaded, if it must not. */
    private final Function<String, Optional<String>> serving;
    /** By profile. */
    private final Map<String, SizingReport.SampleTask> tasks = new HashMap<>();

    public List<ProfilingRun> all() {
        return runs.all().sorted(Comparator.comparing(run -> run.profile)).collect(Collectors.toList());
    }

    public ProfilingRun start(ProfilingRequest request, long now) {
        requireFree(request.instance, now);
        profiles.create(request.profile, List.of());
        return save(new ProfilingRun(
                request.profile, ProfilingRun.State.RUNNING, 0, request.configurations * request.repeats, "", request));
    }

    public ProfilingRun cancel(String profile) {
        ProfilingRun run = get(profile);
        return run.state == ProfilingRun.State.RUNNING ? save(run.withState(ProfilingRun.State.CANCELLED)) : run;
    }

    public ProfilingRun resume(String profile, long now) {
        ProfilingRun run = get(profile);
        if (run.state == ProfilingRun.State.RUNNING || run.state == ProfilingRun.State.DONE) {
            throw ApiException.conflict("profile: its run is " + run.state);
        }
        requireFree(run.request.instance, now);
        return save(run.withState(ProfilingRun.State.RUNNING).withError(""));
    }

    boolean isRunning(String profile) {
        return runs.find(profile)
                .filter(run -> run.state == ProfilingRun.State.RUNNING)
                .isPresent();
    }

    void remove(String profile) {
        runs.remove(profile);
        tasks.remove(profile);
    }

    /** Takes the result in an agent's report, and returns what it should be doing. */
    Optional<SizingReport.SampleTask> exchange(String agent, SizingReport report, long now) {
        return runningOn(agent)
                .map(run -> takeResult(run, report))
                .filter(run -> run.state == ProfilingRun.State.RUNNING)
                .flatMap(run -> {
                    Optional<String> danger = serving.apply(run.request.instance);
                    danger.ifPresent(reason -> fail(run, reason));
                    return danger.isPresent()
                            ? Optional.empty()
                            : Optional.of(tasks.computeIfAbsent(
                                    run.profile,
                                    any -> new SizingReport.SampleTask(
                                            run.profile + "/" + run.done + "/" + now,
                                            InstanceTable.localNameOf(run.request.instance),
                                            SampleChooser.next(run.request, profiles.get(run.profile).samples),
                                            run.request.seconds)));
                });
    }

    private ProfilingRun takeResult(ProfilingRun run, SizingReport report) {
        SizingReport.SampleTask task = tasks.get(run.profile);
        if (task == null || !task.id.equals(report.task)) {
            return run;
        }
        if (report.sample == null) {
            return fail(run, SafeText.printable(report.error));
        }
        profiles.add(run.profile, task.point.copyTo(report.sample));
        int done = profiles.get(run.profile).samples.size();
        return save(
                run.withDone(done).withState(done < run.total ? ProfilingRun.State.RUNNING : ProfilingRun.State.DONE));
    }

    private void requireFree(String instance, long now) {
        Optional<String> reason = instances.get(instance, now).test
                ? serving.apply(instance)
                : Optional.of(instance + " is not a test instance, and may be serving users");
        // Two runs on one host would disturb each other.
        reason.or(() -> runningOn(InstanceTable.agentOf(instance))
                        .map(other -> "its agent is busy with " + other.profile))
                .ifPresent(cause -> {
                    throw ApiException.conflict("instance: " + cause);
                });
    }

    private Optional<ProfilingRun> runningOn(String agent) {
        return runs.all()
                .filter(run -> run.state == ProfilingRun.State.RUNNING
                        && InstanceTable.agentOf(run.request.instance).equals(agent))
                .findAny();
    }

    private ProfilingRun get(String profile) {
        return runs.find(profile)
                .orElseThrow(() -> ApiException.notFound("profile: no run has made " + SafeText.quoted(profile)));
    }

    private ProfilingRun fail(ProfilingRun run, String error) {
        return save(run.withState(ProfilingRun.State.FAILED).withError(error));
    }

    private ProfilingRun save(ProfilingRun run) {
        runs.put(run.profile, run);
        tasks.remove(run.profile);
        return run;
    }
}
