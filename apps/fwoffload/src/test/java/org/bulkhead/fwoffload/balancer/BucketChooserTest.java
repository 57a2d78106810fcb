package org.bulkhead.fwoffload.balancer;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bulkhead.fwoffload.api.BackendPool;
import org.bulkhead.fwoffload.api.BackendPool.Backend;
import org.bulkhead.fwoffload.api.BackendStatus.State;
import org.junit.jupiter.api.Test;

class BucketChooserTest {
    private final Backend first = weighing(1);
    private final Backend second = weighing(1);
    private final Backend third = weighing(2);

    @Test
    void bucketsFollowTheWeights() {
        assertThat(shares(State.SERVING, State.SERVING, State.SERVING)).containsExactly(32, 32, 64);
        assertThat(shares(State.SERVING, State.SERVING, State.SILENT)).containsExactly(64, 64, 0);
    }

    @Test
    void onlyAnOverloadedBackendsBucketsAreSteered() {
        assertThat(shares(State.OVERLOADED, State.SERVING, State.SERVING)).containsExactly(0, 48, 80);
        assertThat(shares(State.OVERLOADED, State.OVERLOADED, State.OVERLOADED)).containsExactly(0, 128, 0);
    }

    @Test
    void withNoHealthyBackendThoseThatArePluggedInGetTheConnections() {
        assertThat(shares(State.FAILING, State.SILENT, State.UNPLUGGED)).containsExactly(0, 128, 0);
        assertThat(shares(State.FAILING, State.DRAINED, State.UNPLUGGED)).containsExactly(128, 0, 0);
        assertThat(shares(State.UNPLUGGED, State.DRAINED, State.UNPLUGGED)).containsExactly(0, 0, 0);
    }

    @Test
    void theLightestOfTheLargestPoolStillGetsABucket() {
        List<Backend> all = IntStream.range(0, BackendPool.MAX_BACKENDS)
                .mapToObj(index -> weighing(index % 2 == 0 ? 100 : 1))
                .collect(Collectors.toList());

        assertThat(HashBuckets.share(all, backend -> backend.weight))
                .containsAll(all)
                .doesNotContainNull();
    }

    @Test
    void oneClientAndOnePortEachMeetAllBackends() {
        List<Backend> buckets = HashBuckets.share(List.of(first, second, weighing(1)), backend -> backend.weight);

        for (IntUnaryOperator fixed : List.<IntUnaryOperator>of(HashBuckets::macBits, HashBuckets::portBits)) {
            assertThat(IntStream.range(0, HashBuckets.COUNT)
                            .boxed()
                            .collect(Collectors.groupingBy(
                                    fixed::applyAsInt, Collectors.mapping(buckets::get, Collectors.toSet())))
                            .values())
                    .allMatch(met -> met.size() == 3);
        }
    }

    private List<Integer> shares(State one, State two, State three) {
        List<Backend> buckets = BucketChooser.choose(
                ImmutableMap.of(first, one, second, two, third, three), backend -> backend == second ? 60 : 90);
        return Stream.of(first, second, third)
                .map(each -> Collections.frequency(buckets, each))
                .collect(Collectors.toList());
    }

    private static Backend weighing(int weight) {
        Backend backend = new Backend();
        backend.weight = weight;
        return backend;
    }
}
