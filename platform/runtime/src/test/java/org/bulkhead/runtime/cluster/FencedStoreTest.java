package org.bulkhead.runtime.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FencedStoreTest {
    private final DelayedStringMap first = new DelayedStringMap();
    private final DelayedStringMap second = first.anotherNode();
    private AtomicStringMap leader = first;
    private final FencedStore old = new FencedStore(first, () -> leader == first);

    @Test
    void writesAreStoredAndConfirmed() {
        assertThat(old.write("a", "1")).isCompleted();
        assertThat(old.write("a", "2")).isCompleted();
        assertThat(old.write("b", "3")).isCompleted();
        assertThat(old.write("b", null)).isCompleted();
        assertThat(old.write("c", null)).isCompleted();

        assertThat(takeOver().readAll()).isEqualTo(Map.of("a", "2"));
    }

    @Test
    void aLateWriteDoesNotUndoARevocationEvenIfNoLeaderIsThereToSeeIt() {
        old.write("grant", "until noon");
        first.cutOff();
        CompletableFuture<?> extension = old.write("grant", "until night");
        takeOver().write("grant", null);
        leader = null;

        first.heal();

        assertThat(extension).isCompletedExceptionally();
        assertThat(first.stored).isEmpty();
    }

    @Test
    void lateWritesToUntouchedKeysAreNotConfirmedAndAreTakenBack() {
        old.write("quarantine", "yes");
        first.cutOff();
        CompletableFuture<?> grant = old.write("grant", "until night");
        CompletableFuture<?> release = old.write("quarantine", null);
        takeOver();

        first.heal();

        assertThat(grant).isCompletedExceptionally();
        assertThat(release).isCompletedExceptionally();
        assertThat(first.stored).isEqualTo(Map.of("quarantine", "yes"));
    }

    @Test
    void theLeaderOverwritesALateWriteThatItHasNotHeardOf() {
        FencedStore next = takeOver();
        first.stored.put("grant", "late");

        assertThat(next.write("grant", null)).isCompleted();
        assertThat(first.stored).isEmpty();
    }

    @Test
    void aFormerLeaderWritesNothing() {
        takeOver().write("grant", "new");

        assertThat(old.write("grant", null)).isCompletedExceptionally();
        assertThat(first.stored).isEqualTo(Map.of("grant", "new"));
    }

    private FencedStore takeOver() {
        leader = second;
        return new FencedStore(second, () -> leader == second);
    }
}
