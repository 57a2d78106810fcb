package org.bulkhead.sizing.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.sizing.api.Allocation;
import org.bulkhead.sizing.api.ChainMeasurement;
import org.bulkhead.sizing.api.ChainStatus;
import org.bulkhead.sizing.api.Recommendation;
import org.bulkhead.sizing.api.Workload;

/** Learns from one chain's measurements, changes its allocation where it has consent, and undoes a change that makes things worse. */
public final class ChainController {
    /** Measurements in a row that must agree. One may be an outlier. */
    private static final int AGREEING = 2;

    private static final int OBSERVATIONS_KEPT = 100;
    private static final long FRESH_MILLIS = 30_000;
    private static final long HOLD_MILLIS = 600_000;
    /** A smaller saving is not worth a change. */
    private static final double SAVING = 0.8;
    /** A latency or a workload counts as higher from this factor. */
    private static final double HIGHER = 1.2;

    private final CachedRecords<StoredChain> records;
    private final ProfileLibrary profiles;
    private final BiFunction<StoredChain, Long, ChainInstances> instances;
    private final Consumer<AuditEvent> audit;
    /** Under the present allocation, newest last. */
    private final List<ChainMeasurement> recent = new ArrayList<>();
    /** Allocations that were undone, with the time until which they are not tried again. */
    private final Map<List<Allocation>, Long> undone = new HashMap<>();

    private StoredChain stored;
    private Optional<List<Allocation>> lastAllocation = Optional.empty();
    private ChainMeasurement latest;
    private long latestAt;
    /** What the chain did before a change that has yet to prove itself, or null. */
    private ChainModel.ChainObservation before;
    /** The allocation that the agents have yet to report, or null. */
    private List<Allocation> awaited;

    private long changedAt;
    /** The heaviest workload since then. */
    private Workload peak;

    private long peakSince;
    private String note = "";

    ChainController(
            StoredChain stored,
            CachedRecords<StoredChain> records,
            ProfileLibrary profiles,
            BiFunction<StoredChain, Long, ChainInstances> instances,
            Consumer<AuditEvent> audit) {
        this.stored = stored;
        this.records = records;
        this.profiles = profiles;
        this.instances = instances;
        this.audit = audit;
    }

    public Recommendation recommend(Optional<Workload> workload, long now) {
        Workload served = workload.or(() -> measured(now))
                .orElseThrow(
                        () -> ApiException.conflict("the chain has no fresh measurement; give rate, size and flows"));
        List<ProfileModel> models = stored.chain.functions.stream()
                .map(function -> profiles.modelOf(function.profile))
                .collect(Collectors.toList());
        return new ChainModel(stored.chain, models, stored.observations)
                .cheapest(served, instances.apply(stored, now).counts());
    }

    public Recommendation applyRecommendation(Optional<Workload> workload, long now) {
        Recommendation advice = recommend(workload, now);
        attempt(advice, now);
        return advice;
    }

    StoredChain stored() {
        return stored;
    }

    ChainStatus status(long now) {
        ChainStatus.State state = measured(now)
                .map(each -> isOver(each) ? ChainStatus.State.OVER : ChainStatus.State.WITHIN)
                .orElse(ChainStatus.State.IDLE);
        return new ChainStatus(
                stored.name, state, measured(now), instances.apply(stored, now).allocation(), note, stored.chain);
    }

    void onMeasurement(ChainMeasurement measured, long now) {
        latest = measured;
        latestAt = now;
        ChainInstances present = instances.apply(stored, now);
        Optional<List<Allocation>> allocation = present.allocation();
        awaited = allocation.equals(Optional.ofNullable(awaited)) || now - changedAt > FRESH_MILLIS ? null : awaited;
        if (awaited != null || !allocation.equals(lastAllocation)) {
            // It may have begun under another allocation.
            lastAllocation = allocation;
            recent.clear();
            return;
        }
        recent.add(measured);
        notePeak(measured, now);
        if (recent.size() == AGREEING) {
            allocation.ifPresent(this::learn);
            decide(present.isOverloaded(), now);
            recent.clear();
        }
    }

    private void decide(boolean overloaded, long now) {
        ChainModel.ChainObservation earlier = before;
        before = null;
        try {
            if (earlier != null && recent.stream().allMatch(each -> isWorse(each, earlier.measured))) {
                lastAllocation.ifPresent(failed -> undone.put(failed, now + HOLD_MILLIS));
                change(
                        earlier.allocation,
                        "went back to " + earlier.allocation + ", since the latency had risen to "
                                + Math.round(latest.p95Millis) + " ms",
                        now);
            } else if (overloaded || recent.stream().allMatch(this::isOver)) {
                peak = null;
                offer(recommend(Optional.empty(), now), cost -> true, now);
            } else if (now - peakSince >= 1_000L * stored.chain.calmSeconds) {
                Workload heaviest = peak;
                peak = null;
                offer(
                        recommend(Optional.of(heaviest), now),
                        cost -> lastAllocation.isEmpty() || cost <= SAVING * Allocation.costOf(lastAllocation.get()),
                        now);
            }
        } catch (ApiException e) {
            note = e.getMessage();
        }
    }

    private void offer(Recommendation advice, IntPredicate isWorthIt, long now) {
        undone.values().removeIf(until -> now >= until);
        if (!isWorthIt.test(advice.totalCpuPercent) || lastAllocation.equals(Optional.of(advice.allocation))) {
            return;
        }
        // Over its limit, a chain never loses CPU, whatever the model says.
        boolean risky = undone.containsKey(advice.allocation)
                || (isOver(latest) || !undone.isEmpty())
                        && lastAllocation
                                .filter(present -> advice.totalCpuPercent < Allocation.costOf(present))
                                .isPresent();
        if (stored.chain.automatic && !risky) {
            attempt(advice, now);
        } else {
            note = "recommends " + advice.allocation + " for " + advice.workload;
        }
    }

    private void attempt(Recommendation advice, long now) {
        before = instances
                .apply(stored, now)
                .allocation()
                .flatMap(allocation -> measured(now).map(each -> new ChainModel.ChainObservation(each, allocation)))
                .orElse(null);
        change(advice.allocation, "set " + advice.allocation + " for " + advice.workload, now);
    }

    private void change(List<Allocation> allocation, String what, long now) {
        save(instances.apply(stored, now).bringTo(allocation));
        awaited = allocation;
        changedAt = now;
        lastAllocation = Optional.empty();
        note = what;
        audit.accept(AuditEvent.change("allocation", Actor.SYSTEM, "the chain " + stored.name + ": " + what)
                .with("chain", stored.name));
    }

    /** A new observation replaces those of about the same working point, so that a steady load does not push all others out. */
    private void learn(List<Allocation> allocation) {
        ChainMeasurement typical = new ChainMeasurement();
        typical.rate = latest.rate;
        typical.size = latest.size;
        typical.flows = latest.flows;
        typical.p95Millis = StatUtils.geometricMean(
                recent.stream().mapToDouble(each -> each.p95Millis).toArray());
        if (recent.stream().anyMatch(each -> !isAlike(each, latest))) {
            return;
        }
        List<ChainModel.ChainObservation> kept = new ArrayList<>(stored.observations);
        boolean known = kept.removeIf(old -> old.allocation.equals(allocation) && isAlike(old.measured, typical));
        kept.add(new ChainModel.ChainObservation(typical, allocation));
        stored = stored.withObservations(
                List.copyOf(kept.subList(Math.max(0, kept.size() - OBSERVATIONS_KEPT), kept.size())));
        if (!known) {
            save(stored);
        }
    }

    private void notePeak(Workload measured, long now) {
        if (peak == null) {
            peak = new Workload();
            peakSince = now;
        }
        peak.rate = Math.max(peak.rate, measured.rate);
        peak.size = Math.max(peak.size, measured.size);
        peak.flows = Math.max(peak.flows, measured.flows);
    }

    private boolean isWorse(ChainMeasurement after, ChainMeasurement earlier) {
        return isOver(after)
                && !isHeavier(after, earlier)
                && (!isOver(earlier) || after.p95Millis > HIGHER * earlier.p95Millis);
    }

    private boolean isOver(ChainMeasurement measured) {
        return measured.p95Millis > stored.chain.limitMillis;
    }

    private Optional<ChainMeasurement> measured(long now) {
        return Optional.ofNullable(latest).filter(any -> now - latestAt < FRESH_MILLIS);
    }

    private void save(StoredChain next) {
        stored = next;
        records.put(next.name, next);
    }

    private static boolean isAlike(Workload one, Workload other) {
        return !isHeavier(one, other) && !isHeavier(other, one);
    }

    private static boolean isHeavier(Workload one, Workload other) {
        return one.rate > HIGHER * other.rate || one.size > HIGHER * other.size || one.flows > HIGHER * other.flows;
    }
}
