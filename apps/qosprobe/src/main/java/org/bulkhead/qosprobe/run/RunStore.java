package org.bulkhead.qosprobe.run;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
import org.bulkhead.qosprobe.analysis.ProbeFinding;
import org.bulkhead.qosprobe.analysis.ProbeVerdict;
import org.bulkhead.qosprobe.profile.SwitchResults;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RecordStore;
import org.onosproject.net.DeviceId;

/** The runs that have ended and the profiles that they add up to, in memory and in storage. */
public final class RunStore {
    /** Besides those that a profile rests on. */
    static final int KEPT_RUNS = 100;

    private final RecordStore runStore;
    private final RecordStore profileStore;
    private final NavigableMap<Long, JsonNode> runs = new ConcurrentSkipListMap<>();
    private final Map<DeviceId, SwitchResults> profiles =
            new ConcurrentSkipListMap<>(Comparator.comparing(DeviceId::toString));

    /** A run that was still under way when the app last stopped is closed now. */
    public RunStore(RecordStore runStore, RecordStore profileStore, long now) {
        this.runStore = runStore;
        this.profileStore = profileStore;
        Map<String, JsonNode> storedRuns = runStore.load(JsonNode.class);
        profileStore
                .load(JsonNode.class)
                .forEach((device, stored) -> profiles.put(DeviceId.deviceId(device), SwitchResults.read(stored)));
        storedRuns.forEach((id, stored) -> runs.put(Long.valueOf(id), stored));
        ProbeVerdict lost = ProbeFinding.INTERRUPTED.because("The controller stopped during the run.");
        storedRuns.values().stream()
                .map(stored -> (ObjectNode) stored.get("summary"))
                .filter(run -> !run.has("verdict"))
                .forEach(run -> end(run, lost, Json.object(), now));
    }

    /** No run has the number that text which is no id gives. */
    static long number(String id) {
        return id.matches("[0-9]{1,18}") ? Long.parseLong(id) : 0;
    }

    long lastId() {
        return runs.isEmpty() ? 0 : runs.lastKey();
    }

    /** Notes a run before it begins, so that a crash cannot make it vanish. */
    void begin(ObjectNode heading) {
        runStore.put(heading.get("id").asText(), entry(heading, Json.object()));
    }

    synchronized JsonNode end(ObjectNode summary, ProbeVerdict verdict, ObjectNode details, long now) {
        boolean cutShort = verdict.finding == ProbeFinding.CANCELLED || verdict.finding == ProbeFinding.INTERRUPTED;
        summary.put("state", cutShort ? verdict.finding.toString() : "done")
                .put("progress", 1)
                .put("ended", Json.time(now))
                .put("verdict", verdict.finding.verdict)
                .put("finding", verdict.finding.toString())
                .put("reason", verdict.reason);
        if (!cutShort) {
            DeviceId device = DeviceId.deviceId(summary.get("device").asText());
            SwitchResults profile =
                    profiles.compute(device, (any, old) -> old == null ? SwitchResults.of(summary) : old.with(summary));
            profileStore.put(device.toString(), profile.stored());
        }
        JsonNode stored = entry(summary, details);
        runs.put(summary.get("id").asLong(), stored);
        runStore.put(summary.get("id").asText(), stored);
        dropOldRuns();
        return summary;
    }

    /** Newest first. */
    Stream<JsonNode> summaries() {
        return runs.descendingMap().values().stream().map(stored -> stored.get("summary"));
    }

    Optional<JsonNode> withSeries(long id) {
        return Optional.ofNullable(runs.get(id)).map(stored -> {
            try {
                ObjectNode run = stored.get("summary").deepCopy();
                return run.setAll((ObjectNode) Json.parse(stored.get("details").asText()));
            } catch (JsonProcessingException e) {
                throw new IllegalStateException("the stored run " + id + " is damaged", e);
            }
        });
    }

    Map<DeviceId, SwitchResults> profiles() {
        return Collections.unmodifiableMap(profiles);
    }

    synchronized void forget(DeviceId device) {
        profiles.remove(device);
        profileStore.remove(device.toString());
    }

    CompletableFuture<Void> stored() {
        return RecordStore.stored(List.of(runStore, profileStore));
    }

    void flush() {
        runStore.flush();
        profileStore.flush();
    }

    private void dropOldRuns() {
        Set<Long> needed = profiles.values().stream().flatMap(SwitchResults::runs).collect(Collectors.toSet());
        runs.descendingKeySet().stream()
                .filter(id -> !needed.contains(id))
                .skip(KEPT_RUNS)
                .collect(Collectors.toList())
                .forEach(id -> {
                    runs.remove(id);
                    runStore.remove(id.toString());
                });
    }

    /** The series stay text until someone asks for them. As a tree they take several times the memory. */
    private static JsonNode entry(ObjectNode summary, ObjectNode details) {
        return Json.object().put("details", details.toString()).set("summary", summary);
    }
}
