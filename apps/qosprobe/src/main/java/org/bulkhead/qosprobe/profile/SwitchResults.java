package org.bulkhead.qosprobe.profile;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.beans.ConstructorProperties;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.qosprobe.analysis.ProbeMetric;
import org.bulkhead.qosprobe.api.Experiment;
import org.bulkhead.qosprobe.api.ProbeProfile;
import org.bulkhead.qosprobe.api.ProbeRun;
import org.bulkhead.qosprobe.api.QueueSelectionResult;
import org.bulkhead.qosprobe.api.SwitchModel;
import org.bulkhead.southbound.api.SwitchProfile;
import org.bulkhead.southbound.api.SwitchProfile.Fitness;
import org.onosproject.net.DeviceId;

/** The runs that count for one switch under one firmware: the latest of each experiment on each port. This is what is stored. */
public final class SwitchResults {
    /** Keeps a profile well below the size of an entry in ONOS's storage. */
    private static final int MAX_RESULTS = 100;

    final SwitchModel make;
    /** Newest first, without their series. */
    public final List<ProbeRun> results;

    private final SwitchProfile measured;

    @ConstructorProperties({"make", "results"})
    SwitchResults(SwitchModel make, List<ProbeRun> results) {
        this.make = make;
        this.results = List.copyOf(results);
        measured = conclude();
    }

    public static SwitchResults of(ProbeRun run) {
        return new SwitchResults(run.make, List.of(run));
    }

    /** An inconclusive run replaces no conclusive one. A conclusive run under another firmware replaces all. */
    public SwitchResults with(ProbeRun run) {
        Predicate<ProbeRun> same = old -> subject(old).equals(subject(run));
        boolean sameMake = make.equals(run.make);
        if (!isConclusive(run) && (!sameMake || results.stream().filter(same).anyMatch(SwitchResults::isConclusive))) {
            return this;
        }
        if (!sameMake) {
            return of(run);
        }
        List<ProbeRun> next = new ArrayList<>(results);
        next.removeIf(same);
        if (next.size() == MAX_RESULTS) {
            next.remove(Iterables.find(Lists.reverse(next), old -> !hasFailed(old), Iterables.getLast(next)));
        }
        next.add(0, run);
        return new SwitchResults(make, next);
    }

    public Stream<Long> runIds() {
        return results.stream().map(run -> Long.valueOf(run.id));
    }

    /** What other apps may rely on. {@code current} is empty for a switch that ONOS does not know now. */
    public SwitchProfile conclusion(Optional<SwitchModel> current) {
        if (!isStale(current)) {
            return measured;
        }
        String reason = "it was probed as " + make + ", and is now " + current.get();
        return new SwitchProfile(Fitness.UNKNOWN, reason, Optional.empty(), OptionalInt.empty());
    }

    public ProbeProfile toProfile(DeviceId device, String name, Optional<SwitchModel> current) {
        SwitchProfile conclusion = conclusion(current);
        return new ProbeProfile(
                device,
                name,
                lower(conclusion.fitness),
                conclusion.reason,
                isStale(current),
                conclusion.queueSelection.map(SwitchResults::lower),
                conclusion.tableCapacity,
                results.get(0).ended,
                make,
                results);
    }

    private boolean isStale(Optional<SwitchModel> current) {
        return current.isPresent() && !current.get().equals(make);
    }

    /**
     * QoS classes depend on guarantees and meters. A port cannot give both a guarantee and strict priority, so priority
     * counts only if no guarantee was evaluated.
     */
    private SwitchProfile conclude() {
        List<ProbeRun> guarantees = conclusive(Experiment::hasGuarantees);
        List<ProbeRun> queues = guarantees.isEmpty() ? conclusive(Experiment::usesQueues) : guarantees;
        Optional<ProbeRun> failure = Stream.concat(queues.stream(), conclusive(Experiment.METER::equals).stream())
                .filter(SwitchResults::hasFailed)
                .findFirst();
        Optional<SwitchProfile.QueueSelection> way = conclusive(Experiment::usesQueues).stream()
                .flatMap(run -> Optional.ofNullable(run.queueSelection).flatMap(QueueSelectionResult::way).stream())
                .findFirst();
        OptionalInt capacity = conclusive(Experiment.TABLE_CAPACITY::equals).stream()
                .flatMap(run -> Stream.ofNullable(run.metrics.get(ProbeMetric.RULES_HELD.key)))
                .flatMap(held -> held.mean.stream())
                .mapToInt(Number::intValue)
                .findFirst();
        if (failure.isPresent()) {
            return new SwitchProfile(Fitness.UNFIT, clause(failure.get()), way, capacity);
        }
        return queues.isEmpty()
                ? new SwitchProfile(Fitness.UNKNOWN, "no run has judged its queues", way, capacity)
                : new SwitchProfile(Fitness.FIT, clause(queues.get(0)), way, capacity);
    }

    private List<ProbeRun> conclusive(Predicate<Experiment> filter) {
        return results.stream()
                .filter(run -> isConclusive(run) && filter.test(run.experiment))
                .collect(Collectors.toList());
    }

    private static String clause(ProbeRun run) {
        String outcome = hasFailed(run) ? " (" + run.finding + ")" : "";
        return "it " + run.verdict + "ed the " + run.experiment + " experiment in run " + run.id + outcome;
    }

    /** Control-plane results are for the whole switch, and are kept apart for TCP and TLS. The table is the same under both. */
    private static String subject(ProbeRun run) {
        Object where = run.experiment.hasStages() ? run.port : run.channel;
        return run.experiment + " " + (run.experiment == Experiment.TABLE_CAPACITY ? "" : where);
    }

    private static boolean isConclusive(ProbeRun run) {
        return !run.verdict.equals("inconclusive");
    }

    private static boolean hasFailed(ProbeRun run) {
        return run.verdict.equals("fail");
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
