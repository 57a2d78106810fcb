package org.bulkhead.dosguard.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.bulkhead.runtime.api.ClusterMessage;
import org.junit.jupiter.api.Test;

class DosguardStatusTest {
    @Test
    void anotherNodesStatusIsAddedWindowByWindow() {
        DosguardStatus here = status(false, new DosguardStatus.Window(500, 10, 4, 1, 0.9));
        DosguardStatus there = status(
                true, new DosguardStatus.Window(500, 7, 6, 2, 0.1), new DosguardStatus.Window(1_000, 1, 1, 0, 0));

        DosguardStatus both = here.merge(ClusterMessage.of(there).head(DosguardStatus.class));

        assertThat(both)
                .extracting("mitigations", "pressure", "flows", "warnings")
                .containsExactly(2, true, 40L, List.of("same"));
        assertThat(both.windows)
                .hasSize(2)
                .first()
                .usingRecursiveComparison()
                .isEqualTo(new DosguardStatus.Window(500, 17, 6, 2, 0.9));
    }

    private static DosguardStatus status(boolean pressure, DosguardStatus.Window... windows) {
        return new DosguardStatus(1, pressure, DosguardSettings.DEFAULTS, 20, 3, List.of("same"), List.of(windows));
    }
}
