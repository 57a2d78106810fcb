package org.bulkhead.runtime.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.helpers.NOPLogger;

@Timeout(20)
class WatchdogTest {
    private final Lifecycle running = new Lifecycle();
    private final EventLoop loop = running.own(new EventLoop("loop"));
    private final WorkerThread worker = running.own(new WorkerThread("worker", Duration.ofMinutes(1)));
    private final CompletableFuture<Void> gate = new CompletableFuture<>();

    @AfterEach
    void stop() {
        gate.complete(null);
        running.close();
    }

    @Test
    void anErrorEndsTheLoopAndIsTheFaultOfItsComponent() {
        running.start(NOPLogger.NOP_LOGGER, "It cannot start", () -> {});
        long before = Watchdog.failures();

        assertThatThrownBy(() -> loop.call(() -> {
                    throw new OutOfMemoryError("expected by the test");
                }))
                .isInstanceOf(ApiException.class)
                .hasMessageContaining("may or may not have been carried out");

        String fault = "loop has died of java.lang.OutOfMemoryError: expected by the test";
        assertThat(Lifecycle.faultyComponents()).containsValue(fault);
        assertThat(Watchdog.faults()).containsExactly(fault);
        assertThatThrownBy(() -> loop.call(() -> "alive")).hasMessage("the app has failed and is being restarted");

        running.close();
        assertThat(Lifecycle.faultyComponents()).isEmpty();
        assertThat(Watchdog.faults()).isEmpty();
        assertThat(Watchdog.failures()).isEqualTo(before + 1);
    }

    @Test
    void aStuckLoopRefusesWhatWaitsForItAndNeverRunsItLater() throws InterruptedException {
        CountDownLatch stuck = new CountDownLatch(1);
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        AtomicBoolean ran = new AtomicBoolean();
        loop.execute(() -> {
            thread.complete(Thread.currentThread());
            stuck.countDown();
            gate.join();
        });
        stuck.await();
        loop.execute(() -> ran.set(true));
        CompletableFuture<Boolean> caller = CompletableFuture.supplyAsync(() -> loop.call(() -> ran.getAndSet(true)));

        IntStream.rangeClosed(0, 20).forEach(second -> loop.watchdog.check());

        assertThat(running.fault()).contains("loop has been stuck for 20 s");
        assertThatThrownBy(caller::join).hasRootCauseMessage("the app has failed and is being restarted");
        gate.complete(null);
        thread.join().join();
        assertThat(ran).isFalse();
    }

    @Test
    void aThreadIsNotStuckWhileItIsIdleOrFinishesTasks() {
        AtomicLong finished = new AtomicLong();
        Watchdog watchdog = new Watchdog(
                "idle", task -> finished.incrementAndGet(), finished::get, Duration.ofSeconds(2), () -> {});

        IntStream.range(0, 100).forEach(second -> watchdog.check());

        assertThat(watchdog.fault()).isEmpty();
    }

    @Test
    void aRepeatedTaskOutlivesAnExceptionAndAnErrorOfWhichOnlyTheErrorIsAFault() throws InterruptedException {
        CountDownLatch exceptions = new CountDownLatch(2);
        CountDownLatch errors = new CountDownLatch(2);
        Lifecycle.repeat(
                worker,
                () -> {
                    exceptions.countDown();
                    throw new IllegalStateException("expected by the test");
                },
                1);
        exceptions.await();
        assertThat(running.fault()).isEmpty();

        Lifecycle.repeat(
                worker,
                () -> {
                    errors.countDown();
                    throw new NoClassDefFoundError("Missing");
                },
                1);
        errors.await();
        assertThat(running.fault()).contains("worker has died of java.lang.NoClassDefFoundError: Missing");
    }

    @Test
    void anErrorOfASingleTaskIsNotHiddenInItsFuture() throws Exception {
        worker.execute(() -> {
            throw new StackOverflowError();
        });
        worker.submit(() -> {}).get();

        assertThat(running.fault()).contains("worker has died of java.lang.StackOverflowError");
    }

    @Test
    void aStuckWorkerIsInterruptedWhenItsOwnerStops() throws InterruptedException {
        CountDownLatch stuck = new CountDownLatch(1);
        worker.submit(() -> {
            stuck.countDown();
            return gate.get();
        });
        stuck.await();

        IntStream.rangeClosed(0, 60).forEach(second -> worker.watchdog.check());
        assertThat(running.fault()).contains("worker has been stuck for 60 s");

        running.close();
        assertThat(worker.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }
}
