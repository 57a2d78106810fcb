package org.bulkhead.qosprobe.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.qosprobe.report.ReportFile;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.SafeText;
import org.bulkhead.southbound.api.SwitchProfile;
import org.bulkhead.southbound.api.SwitchProfileService;
import org.onosproject.net.DeviceId;

/** The profiles, for operators and for the other apps, and the exports. */
@RequiredArgsConstructor
public final class DefaultQosprobeService implements SwitchProfileService {
    private static final int MAX_EXPORTED_RUNS = 500;

    private final ProbeNetwork network;
    private final RunStore store;
    private final AuditLog audit;

    @Override
    public Optional<SwitchProfile> profileOf(DeviceId device) {
        return Optional.ofNullable(store.profiles().get(device))
                .map(profile -> profile.conclusion(network.make(device)));
    }

    public JsonNode profiles(Map<String, String> query) {
        return new ListQuery(query, List.of("device", "name", "fitness", "stale", "queueSelection"))
                .page("profiles", all());
    }

    public JsonNode profile(String device) {
        return all().filter(profile -> profile.get("device").asText().equalsIgnoreCase(device))
                .findAny()
                .orElseThrow(() -> Problem.notFound("device: " + SafeText.quoted(device) + " has no profile"));
    }

    /** Makes a switch count as never probed. Its runs stay. */
    public JsonNode forget(String device, Actor actor) {
        JsonNode profile = profile(device);
        String id = profile.get("device").asText();
        store.forget(DeviceId.deviceId(id));
        audit.record(AuditEvent.change("profile-forgotten", actor, "forgot the profile of " + id)
                .with("device", id)
                .whenStored(store.stored()));
        store.flush();
        return profile;
    }

    /** Takes {@code format} and {@code runs}. Without runs, it has all profiles and the runs that they rest on. */
    public ReportFile export(Input query) {
        query.withFields("format", "runs");
        ReportFile.Format format = query.field("format")
                .optional(in -> in.oneOf(ReportFile.Format.class))
                .orElse(ReportFile.Format.JSON);
        Optional<List<String>> chosen = query.field("runs")
                .optional(in -> Splitter.on(',').trimResults().splitToList(in.text()));
        List<String> ids = chosen.orElseGet(() -> store.profiles().values().stream()
                .flatMap(profile -> profile.runs().sorted())
                .map(String::valueOf)
                .collect(Collectors.toList()));
        if (ids.size() > MAX_EXPORTED_RUNS) {
            throw query.field("runs").invalid("name at most " + MAX_EXPORTED_RUNS + " of the " + ids.size());
        }
        List<JsonNode> runs = ids.stream().distinct().map(this::ended).collect(Collectors.toList());
        Set<JsonNode> devices = runs.stream().map(run -> run.get("device")).collect(Collectors.toSet());
        List<JsonNode> profiles =
                all().filter(profile -> devices.contains(profile.get("device"))).collect(Collectors.toList());
        return ReportFile.of(format, profiles, runs, System.currentTimeMillis());
    }

    public ReportFile plot(String id, String name) {
        return ReportFile.plot(ended(id), name);
    }

    private JsonNode ended(String id) {
        return store.withSeries(RunStore.number(id))
                .orElseThrow(() -> Problem.notFound("runs: no run " + SafeText.quoted(id) + " has ended"));
    }

    private Stream<JsonNode> all() {
        return store.profiles().entrySet().stream()
                .map(entry -> entry.getValue()
                        .toJson(entry.getKey(), network.name(entry.getKey()), network.make(entry.getKey())));
    }
}
