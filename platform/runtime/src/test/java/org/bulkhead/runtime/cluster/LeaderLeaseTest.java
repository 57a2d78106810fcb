package org.bulkhead.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LeaderLeaseTest {
    private final DelayedStringMap map = new DelayedStringMap();
    private long now;
    private final LeaderLease one = new LeaderLease(map, "one", "a", () -> now);
    private final LeaderLease two = new LeaderLease(map.anotherNode(), "two", "b", () -> now - 123_456);

    @Test
    void aLeaderThatRenewsKeepsOneTermWhoeverIsElected() {
        one.step(true);
        LeaderLease.Hold term = one.hold().orElseThrow();

        for (; now < 60_000; now += LeaderLease.RENEW_MILLIS) {
            one.step(false);
            two.step(true);
        }

        assertThat(term.isCurrent()).isTrue();
        assertThat(two.hold()).isEmpty();
        assertThat(two.holder()).contains("one");
    }

    @Test
    void aSilentLeaderStopsBeforeAnotherTakesOver() {
        one.step(true);
        two.step(true);

        now = LeaderLease.HOLD_MILLIS;
        two.step(true);
        assertThat(one.hold()).isEmpty();
        assertThat(two.hold()).isEmpty();

        now = LeaderLease.TAKE_OVER_MILLIS;
        two.step(true);
        assertThat(two.hold()).isPresent();
    }

    @Test
    void aLeaseIsOverdueFromTwoMissedRenewalsUntilTheNextOrItsEnd() {
        one.step(true);
        now = LeaderLease.OVERDUE_MILLIS - 1;
        assertThat(one.isOverdue()).isFalse();
        now++;
        assertThat(one.isOverdue()).isTrue();
        one.step(true);
        assertThat(one.isOverdue()).isFalse();
        now += LeaderLease.HOLD_MILLIS;
        assertThat(one.isOverdue()).isFalse();
    }

    @Test
    void anExpiredTermStaysExpired() {
        one.step(true);
        LeaderLease.Hold term = one.hold().orElseThrow();

        now = LeaderLease.HOLD_MILLIS;
        one.step(true);

        assertThat(term.isCurrent()).isFalse();
        assertThat(one.hold()).isPresent();
    }

    @Test
    void aLeaseThatIsHandedBackIsTakenAtOnce() {
        one.step(true);
        one.hold().orElseThrow().end();
        one.step(false);

        two.step(true);

        assertThat(two.hold()).isPresent();
    }

    @Test
    void thereAreNeverTwoLeaders() {
        Random random = new Random(1);
        List<LeaderLease> nodes = List.of(one, two, new LeaderLease(map.anotherNode(), "one", "restarted", () -> now));
        int leading = 0;
        for (int step = 0; step < 20_000; step++) {
            now += random.nextInt(4_000);
            nodes.get(random.nextInt(nodes.size())).step(random.nextBoolean());
            long leaders =
                    nodes.stream().filter(node -> node.hold().isPresent()).count();
            assertThat(leaders).isLessThan(2);
            leading += (int) leaders;
        }
        assertThat(leading).isGreaterThan(5_000);
    }
}
