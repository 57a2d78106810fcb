package org.bulkhead.qosprobe.run;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.qosprobe.api.ProbeFinding;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.ProbeVerdict;
import org.bulkhead.qosprobe.profile.SwitchResults;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RecordStore;
import org.onosproject.net.DeviceId;

/** The runs that have ended and the profiles that they add up to, in memory and in storage. */
public final class RunStore {
    /** Besides those that a profile refers to. */
    static final int KEPT_RUNS = 100;

    private final RecordStore runRecords;
    private final RecordStore profileRecords;
    private final NavigableMap<Long, StoredRun> runs = new ConcurrentSkipListMap<>();
    private final Map<DeviceId, SwitchResults> profiles =
            new ConcurrentSkipListMap<>(Comparator.comparing(DeviceId::toString));

    /** A run that was still under way when the app last stopped is ended now. */
    public RunStore(RecordStore runRecords, RecordStore profileRecords, long now) {
        this.runRecords = runRecords;
        this.profileRecords = profileRecords;
        profileRecords.load(SwitchResults.class).forEach((id, results) -> profiles.put(DeviceId.deviceId(id), results));
        runRecords.load(StoredRun.class).forEach((id, stored) -> runs.put(Long.valueOf(id), stored));
        ProbeVerdict lost = ProbeFinding.INTERRUPTED.because("The controller stopped during the run.");
        summaries().filter(run -> !run.hasEnded()).forEach(run -> end(run, lost, now));
    }

    long lastId() {
        return runs.isEmpty() ? 0 : runs.lastKey();
    }

    /** Stores a run before it begins, so that it is still listed after a crash. */
    void begin(ProbeRun run) {
        runRecords.put(run.id, StoredRun.of(run));
    }

    /** Returns the run with its verdict, and without its series. */
    synchronized ProbeRun end(ProbeRun run, ProbeVerdict verdict, long now) {
        ProbeRun.State state = verdict.finding == ProbeFinding.CANCELLED
                ? ProbeRun.State.CANCELLED
                : verdict.finding == ProbeFinding.INTERRUPTED ? ProbeRun.State.INTERRUPTED : ProbeRun.State.DONE;
        StoredRun stored = StoredRun.of(run.toBuilder()
                .state(state)
                .progress(1)
                .ended(Json.time(now))
                .verdict(verdict.finding.verdict)
                .finding(verdict.finding)
                .reason(verdict.reason)
                .build());
        if (state == ProbeRun.State.DONE) {
            profiles.merge(run.device, SwitchResults.of(stored.summary), (old, first) -> old.with(stored.summary));
            profileRecords.put(run.device.toString(), profiles.get(run.device));
        }
        runs.put(Long.valueOf(run.id), stored);
        runRecords.put(run.id, stored);
        dropOldRuns();
        return stored.summary;
    }

    Stream<ProbeRun> summaries() {
        return runs.values().stream().map(stored -> stored.summary);
    }

    Optional<ProbeRun> withSeries(long id) {
        return Optional.ofNullable(runs.get(id)).map(StoredRun::withSeries);
    }

    Map<DeviceId, SwitchResults> profiles() {
        return Collections.unmodifiableMap(profiles);
    }

    synchronized void forget(DeviceId device) {
        profiles.remove(device);
        profileRecords.remove(device.toString());
    }

    CompletableFuture<Void> stored() {
        return RecordStore.stored(List.of(runRecords, profileRecords));
    }

    void flush() {
        runRecords.flush();
        profileRecords.flush();
    }

    private void dropOldRuns() {
        Set<Long> needed =
                profiles.values().stream().flatMap(SwitchResults::runIds).collect(Collectors.toSet());
        for (Long id : Iterables.skip(List.copyOf(Sets.difference(runs.descendingKeySet(), needed)), KEPT_RUNS)) {
            runs.remove(id);
            runRecords.remove(id.toString());
        }
    }
}
