package org.bulkhead.sizing.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.bulkhead.sizing.api.Estimate;
import org.bulkhead.sizing.api.ProfileSample;
import org.bulkhead.sizing.api.ProfilingRequest;
import org.bulkhead.sizing.api.ProfilingRun;
import org.bulkhead.sizing.api.ServiceChain;
import org.bulkhead.sizing.api.SizingReport;
import org.bulkhead.sizing.api.WorkingPoint;
import org.bulkhead.sizing.api.Workload;
import org.bulkhead.southbound.api.FunctionPool;
import org.junit.jupiter.api.Test;

/** With an agent whose functions take flows × 100 ms / CPU percent, and whose chain is some factor slower than that. */
class SizingPlannerTest {
    private static final ScheduledExecutorService WRITER = Executors.newSingleThreadScheduledExecutor();
    private static final String GRID =
            "{'profile': 'p', 'instance': 'host/spare', 'rate': [50, 200], 'size': [1000, 9000], 'flows': [2, 8, 16, 32], 'cpuPercent': [10, 20, 30, 50, 70, 100], 'repeats': 2}";

    private final Map<String, Map<String, String>> contents = new ConcurrentHashMap<>();
    private final List<RecordStore> stores = new ArrayList<>();
    private final List<String> changes = new ArrayList<>();
    private final Map<String, Boolean> drained = new HashMap<>();
    private final Map<String, Integer> quotas = new HashMap<>(Map.of("a", 10, "b", 10, "spare", 10));
    private boolean overloaded;
    private IntToDoubleFunction slowdown = cpu -> 1.5;
    private long now = 1_000_000;
    private SizingPlanner planner = open();

    @Test
    void aRunTakesAThirdOfItsGridAndGoesOnAfterARestart() {
        report(new SizingReport());
        planner.profiler.start(parse(GRID, ProfilingRequest.class), now);
        sample(20);
        planner = open();
        sample(44);

        assertThat(planner.profiler.all())
                .singleElement()
                .extracting(run -> run.state)
                .isEqualTo(ProfilingRun.State.DONE);
        assertThat(planner.profiles.get("p").configurations()).isEqualTo(32);
        Estimate estimate = planner.profiles.predict(
                "p", parse("{'rate': 60, 'size': 4000, 'flows': 20, 'cpuPercent': 40}", WorkingPoint.class));
        assertThat(estimate.value).isCloseTo(50, withinPercentage(3)).isBetween(estimate.low, estimate.high);
        assertThatThrownBy(() -> planner.profiles.predict(
                        "p", parse("{'rate': 200, 'size': 4000, 'flows': 20, 'cpuPercent': 10}", WorkingPoint.class)))
                .hasMessageContaining("too little");
    }

    @Test
    void aChainThatIsSlowerThanItsPartsIsWithinItsLimitInOneStepAndShrinksWhenCalm() {
        define("'automatic': true, 'calmSeconds': 60");
        serve(4, 6);
        assertThat(changes).isEmpty();

        serve(24, 8);
        assertThat(changes).hasSize(1);
        assertThat(quotas.get("a")).isBetween(36, 42);

        serve(4, 20);
        assertThat(changes).hasSize(1);
        serve(4, 50);
        assertThat(quotas).containsEntry("a", 10).containsEntry("b", 10);
    }

    @Test
    void withoutConsentItOnlyRecommends() {
        define("'automatic': false");

        serve(24, 6);

        assertThat(quotas.get("a")).isEqualTo(10);
        assertThat(planner.status(now).warnings).singleElement().asString().contains("over its limit", "recommends");
    }

    @Test
    void aChangeThatMakesThingsWorseIsUndoneAndNotTriedAgain() {
        define("'automatic': true, 'calmSeconds': 10");
        quotas.putAll(Map.of("a", 80, "b", 80));
        slowdown = cpu -> cpu < 60 ? 9 : 1;

        serve(16, 60);

        assertThat(changes).hasSize(2).last().asString().contains("went back");
        assertThat(quotas.get("a")).isEqualTo(80);
    }

    @Test
    void aWorkloadBeyondTheProfileChangesNothing() {
        define("'automatic': true");

        serve(200, 6);

        assertThat(changes).isEmpty();
        assertThat(planner.chains(now).get(0).note).contains("outside what was measured");
    }

    @Test
    void anOverloadedPoolGrowsButNeverByAFirewallThatAnOperatorHasDrained() {
        profile();
        List<String> firewalls = List.of("fw1", "fw2", "fw3");
        for (String name : firewalls) {
            drained.put(name, name.equals("fw2"));
            planner.report(name, parse("{'instances': {'name': 'f'}}", SizingReport.class), now);
        }
        planner.setChain(
                "c",
                parse(
                        "{'limitMillis': 100, 'measuredBy': 'host', 'functions': {'profile': 'p', 'firewallPool': true, 'instances': ['fw1/f', 'fw2/f', 'fw3/f'], 'minCpuPercent': 10, 'maxCpuPercent': 100}}",
                        ServiceChain.class),
                now);
        Optional<Workload> light = Optional.of(parse("{'rate': 50, 'size': 1000, 'flows': 2}", Workload.class));

        planner.chain("c").applyRecommendation(light, now);
        assertThat(Lists.transform(firewalls, drained::get)).containsExactly(false, true, true);

        overloaded = true;
        planner.chain("c").applyRecommendation(light, now);
        assertThat(Lists.transform(firewalls, drained::get)).containsExactly(false, true, false);
    }

    @Test
    void aFirewallsSpareInstanceIsNotLoadedOnceItServesAgain() {
        drained.put("host", true);
        report(new SizingReport());
        planner.profiler.start(parse(GRID, ProfilingRequest.class), now);
        sample(1);

        drained.put("host", false);

        assertThat(report(new SizingReport()).task).isEmpty();
        assertThat(planner.profiler.all().get(0).error).contains("is serving users");
    }

    private void profile() {
        report(new SizingReport());
        planner.profiler.start(parse(GRID, ProfilingRequest.class), now);
        sample(64);
    }

    private void define(String fields) {
        profile();
        String function = "{'profile': 'p', 'instances': 'host/%s', 'minCpuPercent': 10, 'maxCpuPercent': 100}";
        planner.setChain(
                "c",
                parse(
                        String.format(
                                "{'limitMillis': 100, 'measuredBy': 'host', %s, 'functions': [" + function + ", "
                                        + function + "]}",
                                fields,
                                "a",
                                "b"),
                        ServiceChain.class),
                now);
        planner = open();
    }

    private void sample(int count) {
        for (int i = 0; i < count; i++) {
            SizingReport.SampleTask task = report(new SizingReport()).task.orElseThrow();
            SizingReport result = new SizingReport();
            result.task = task.id;
            result.sample = task.point.copyTo(new ProfileSample());
            result.sample.p95Millis = 100.0 * task.point.flows / task.point.cpuPercent;
            result.sample.achievedRate = task.point.rate;
            result.sample.usedPercent = task.point.rate * 0.05;
            report(result);
        }
    }

    private void serve(int flows, int windows) {
        for (int i = 0; i < windows; i++) {
            int cpu = Math.min(quotas.get("a"), quotas.get("b"));
            report(parse(
                    String.format(
                            "{'chains': {'name': 'c', 'measured': {'rate': 60, 'size': 4000, 'flows': %d, 'p95Millis': %s}}}",
                            flows, slowdown.applyAsDouble(cpu) * 100 * flows / cpu),
                    SizingReport.class));
        }
    }

    private SizingReport.SizingReply report(SizingReport report) {
        now += 2_000;
        report.instances = quotas.keySet().stream()
                .map(name -> parse(
                        String.format(
                                "{'name': '%s', 'test': %b, 'cpuPercent': %d}",
                                name, name.equals("spare"), quotas.get(name)),
                        SizingReport.ReportedInstance.class))
                .collect(Collectors.toList());
        SizingReport.SizingReply reply = planner.report("host", report, now);
        quotas.putAll(reply.quotas);
        return reply;
    }

    private SizingPlanner open() {
        stores.forEach(RecordStore::flush);
        FunctionPool pool = new FunctionPool() {
            @Override
            public Map<String, PoolInstance> members() {
                return Maps.toMap(
                        drained.keySet(), name -> new PoolInstance(true, drained.get(name), false, overloaded));
            }

            @Override
            public void setDrained(String member, boolean value) {
                drained.put(member, value);
            }
        };
        return new SizingPlanner(this::store, () -> Optional.of(pool), event -> changes.add(event.message));
    }

    private RecordStore store(String name) {
        Map<String, String> own = contents.computeIfAbsent(name, any -> new ConcurrentHashMap<>());
        stores.add(new RecordStore(
                new KeyValueStore() {
                    @Override
                    public Map<String, String> readAll() {
                        return Map.copyOf(own);
                    }

                    @Override
                    public CompletableFuture<?> write(String key, String value) {
                        return CompletableFuture.completedFuture(own.compute(key, (same, old) -> value));
                    }
                },
                1,
                WRITER));
        return Iterables.getLast(stores);
    }

    private static <T> T parse(String json, Class<T> type) {
        return UserInput.of(Json.read(
                        new ByteArrayInputStream(json.replace('\'', '"').getBytes(StandardCharsets.UTF_8)), 1 << 20))
                .as(type);
    }
}
