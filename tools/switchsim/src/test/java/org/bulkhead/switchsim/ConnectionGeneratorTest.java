package org.bulkhead.switchsim;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** On a network without a controller, where no connection is ever answered. */
class ConnectionGeneratorTest {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    private final LeafSpineNetwork network = new LeafSpineNetwork(1, 2, 4, () -> 0);
    private final ConnectionGenerator load = new ConnectionGenerator(network, 0);

    @Test
    void theExcessComesFromTheGreedy() {
        load.addPhase(10, 800, 800);

        assertThat(load.attempts).hasSizeBetween(15_500, 16_500);
        assertThat(load.attempts)
                .filteredOn(one -> one.client == network.clients.get(0))
                .hasSizeBetween(4_700, 5_300);
        assertThat(load.attempts)
                .filteredOn(one -> one.client == network.clients.get(1))
                .hasSizeBetween(900, 1_100);
    }

    @Test
    void aLoadEndsOnceItsTargetIsOutOfReach() {
        load.addPhase(60, 100, 0);
        load.requireP99Under(SECOND / 10);

        assertThat(load.advance(SECOND / 2)).isTrue();
        assertThat(load.advance(SECOND)).isFalse();
        assertThat(load.wasCutShort()).isTrue();
    }

    @Test
    void onlyTheLastPhaseHasATarget() {
        load.addPhase(60, 100, 0);
        load.addPhase(60, 100, 0);
        load.requireP99Under(SECOND / 10);

        assertThat(load.advance(60 * SECOND + SECOND / 2)).isTrue();
        assertThat(load.advance(61 * SECOND)).isFalse();
    }
}
