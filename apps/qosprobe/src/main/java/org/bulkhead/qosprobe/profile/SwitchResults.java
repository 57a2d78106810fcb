package org.bulkhead.qosprobe.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.qosprobe.analysis.ProbeMetric;
import org.bulkhead.qosprobe.plan.Experiment;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.southbound.api.SwitchProfile;
import org.onosproject.net.DeviceId;

/** The results that stand for one switch under one firmware: the latest of each experiment on each port. */
public final class SwitchResults {
    /** Keeps a profile well below the size of an entry in ONOS's storage. */
    private static final int MAX_RESULTS = 100;

    private final SwitchMake make;
    /** The summaries of runs, newest first. */
    private final List<JsonNode> results;

    private final SwitchProfile measured;

    private SwitchResults(SwitchMake make, List<JsonNode> results) {
        this.make = make;
        this.results = List.copyOf(results);
        measured = conclude();
    }

    public static SwitchResults of(JsonNode run) {
        return new SwitchResults(SwitchMake.read(run.path("make")), List.of(run));
    }

    public static SwitchResults read(JsonNode stored) {
        return new SwitchResults(SwitchMake.read(stored.path("make")), Lists.newArrayList(stored.path("results")));
    }

    /** An inconclusive run displaces no conclusion. A conclusion under another firmware displaces everything. */
    public SwitchResults with(JsonNode run) {
        Predicate<JsonNode> same = old -> subject(old).equals(subject(run));
        boolean sameMake = make.equals(SwitchMake.read(run.path("make")));
        if (!isConclusive(run) && (!sameMake || results.stream().filter(same).anyMatch(SwitchResults::isConclusive))) {
            return this;
        }
        if (!sameMake) {
            return of(run);
        }
        List<JsonNode> next = new ArrayList<>(results);
        next.removeIf(same);
        if (next.size() == MAX_RESULTS) {
            next.remove(Lists.reverse(next).stream()
                    .filter(old -> !has(old, "fail"))
                    .findFirst()
                    .orElse(Iterables.getLast(next)));
        }
        next.add(0, run);
        return new SwitchResults(make, next);
    }

    public Stream<Long> runs() {
        return results.stream().map(run -> run.path("id").asLong());
    }

    /** What other apps may rely on. {@code current} is empty for a switch that ONOS does not know now. */
    public SwitchProfile conclusion(Optional<SwitchMake> current) {
        return isStale(current)
                ? new SwitchProfile(
                        SwitchProfile.Fitness.UNKNOWN,
                        "it was probed as " + make + ", and is now " + current.get(),
                        Optional.empty(),
                        OptionalInt.empty())
                : measured;
    }

    public ObjectNode stored() {
        ObjectNode json = Json.object().set("make", make.toJson());
        return json.set("results", Json.array(results, run -> run));
    }

    public ObjectNode toJson(DeviceId device, String name, Optional<SwitchMake> current) {
        SwitchProfile conclusion = conclusion(current);
        return Json.object()
                .put("device", device.toString())
                .put("name", name)
                .put("fitness", lower(conclusion.fitness))
                .put("reason", conclusion.reason)
                .put("stale", isStale(current))
                .put(
                        "queueSelection",
                        conclusion.queueSelection.map(SwitchResults::lower).orElse(null))
                .put(
                        "tableCapacity",
                        conclusion.tableCapacity.stream().boxed().findAny().orElse(null))
                .put("updated", results.get(0).path("ended").asText())
                .setAll(stored());
    }

    private boolean isStale(Optional<SwitchMake> current) {
        return current.isPresent() && !current.get().equals(make);
    }

    /**
     * Classes rest on guarantees and meters. A port cannot give both a guarantee and strict priority, so priority counts
     * only where no guarantee was judged.
     */
    private SwitchProfile conclude() {
        List<JsonNode> guarantees = conclusive(Experiment::hasGuarantees);
        List<JsonNode> queues = guarantees.isEmpty() ? conclusive(Experiment::usesQueues) : guarantees;
        Optional<JsonNode> failure = Stream.concat(queues.stream(), conclusive(Experiment.METER::equals).stream())
                .filter(run -> has(run, "fail"))
                .findFirst();
        Optional<SwitchProfile.QueueSelection> way = conclusive(Experiment::usesQueues).stream()
                .map(run -> run.at("/queueSelection/used"))
                .filter(JsonNode::isTextual)
                .findFirst()
                .map(used -> SwitchProfile.QueueSelection.valueOf(used.asText().toUpperCase(Locale.ROOT)));
        OptionalInt capacity = conclusive(Experiment.TABLE_CAPACITY::equals).stream()
                .map(run -> run.at("/metrics/" + ProbeMetric.RULES_HELD.key + "/mean"))
                .filter(JsonNode::isNumber)
                .mapToInt(JsonNode::asInt)
                .findFirst();
        if (failure.isPresent()) {
            return new SwitchProfile(SwitchProfile.Fitness.UNFIT, clause(failure.get()), way, capacity);
        }
        return queues.isEmpty()
                ? new SwitchProfile(SwitchProfile.Fitness.UNKNOWN, "no run has judged its queues", way, capacity)
                : new SwitchProfile(SwitchProfile.Fitness.FIT, clause(queues.get(0)), way, capacity);
    }

    private List<JsonNode> conclusive(Predicate<Experiment> filter) {
        return results.stream()
                .filter(run -> isConclusive(run) && filter.test(experiment(run)))
                .collect(Collectors.toList());
    }

    private static String clause(JsonNode run) {
        String outcome = has(run, "pass") ? "" : " (" + run.path("finding").asText() + ")";
        return "it " + run.path("verdict").asText() + "ed the " + experiment(run) + " experiment in run "
                + run.path("id").asText() + outcome;
    }

    /** The control plane is the whole switch's, and is kept apart for TCP and TLS. The table is the same under both. */
    private static String subject(JsonNode run) {
        Experiment experiment = experiment(run);
        String where = experiment == Experiment.TABLE_CAPACITY
                ? ""
                : run.path(experiment.hasStages() ? "port" : "channel").asText();
        return experiment + " " + where;
    }

    private static Experiment experiment(JsonNode run) {
        return Input.of(run).field("experiment").oneOf(Experiment.class);
    }

    private static boolean isConclusive(JsonNode run) {
        return !has(run, "inconclusive");
    }

    private static boolean has(JsonNode run, String verdict) {
        return run.path("verdict").asText().equals(verdict);
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
