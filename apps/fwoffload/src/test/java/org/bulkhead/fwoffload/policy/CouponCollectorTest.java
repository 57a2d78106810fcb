package org.bulkhead.fwoffload.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CouponCollectorTest {
    private final CouponCollector collector = new CouponCollector();

    @Test
    void aFlowCountsFromItsSecondHeavySecondAndAfreshAfterAPause() {
        List<Boolean> seconds = IntStream.of(1, 2, 3, 5, 6)
                .mapToObj(second -> draws(7, 40, second))
                .collect(Collectors.toList());

        assertThat(seconds).containsExactly(false, true, true, false, true);
    }

    @Test
    void threeSamplesASecondAreNeverHeavy() {
        assertThat(IntStream.range(1, 1_000)).noneMatch(second -> draws(7, 3, second));
    }

    @Test
    void heavyFlowsAreFoundAmongFarMoreLightOnesThanItHasCells() {
        Random random = new Random(1);
        Set<Integer> found = new HashSet<>();
        for (int sample = 0; sample < 1_000_000; sample++) {
            int key = sample % 10 == 0 ? random.nextInt(100) : random.nextInt();
            if (collector.draw(key, sample / 100)) {
                found.add(key);
            }
        }

        assertThat(found).hasSize(100).allMatch(key -> key >= 0 && key < 100);
    }

    private boolean draws(int key, int count, int second) {
        return IntStream.range(0, count)
                        .filter(any -> collector.draw(key, 1_000L * second))
                        .count()
                > 0;
    }
}
