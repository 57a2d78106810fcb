package org.bulkhead.architecture;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackagesTest {
    @ParameterizedTest
    @ValueSource(classes = {Calls.class, Refers.class, AsksInstant.class, Spawns.class, Pools.class, Holds.class})
    void aClockAThreadOrAServiceIsFound(Class<?> offender) {
        assertThatThrownBy(() -> only(offender).arePlain()).hasMessageContaining(offender.getName());
    }

    @Test
    void aTimeThatIsGivenIsNoClock() {
        assertThatCode(() -> only(Plain.class).arePlain()).doesNotThrowAnyException();
    }

    @Test
    void aPackageThatIsGoneIsNotPassedOver() {
        assertThatThrownBy(() -> Packages.under("org.bulkhead").named("architecture", "renamed"))
                .hasMessageContaining("org.bulkhead.renamed");
    }

    private static Packages only(Class<?> type) {
        return new Packages("org.bulkhead", new ClassFileImporter().importClasses(type));
    }

    interface DeviceService {}

    static class Calls {
        long now = System.nanoTime();
    }

    static class Refers {
        LongSupplier clock = System::currentTimeMillis;
    }

    static class AsksInstant {
        Instant now = Instant.now();
    }

    static class Spawns {
        Object thread = new Thread();
    }

    static class Pools {
        Object pool = Executors.newCachedThreadPool();
    }

    static class Holds {
        DeviceService devices;
    }

    static class Plain {
        Instant then = Instant.ofEpochMilli(1);
    }
}
