package org.bulkhead.architecture;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;
import org.bulkhead.isolation.engine.IsolationEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.FlowRuleService;

/** Each rule finds a class that breaks it. */
class ArchitectureRulesTest {
    @ParameterizedTest
    @ValueSource(classes = {Calls.class, Refers.class, AsksInstant.class, Spawns.class, Pools.class, Holds.class})
    void aClockAThreadOrAServiceIsFound(Class<?> offender) {
        assertFinds(ArchitectureRules.DECISIONS_ARE_PLAIN, offender);
    }

    @Test
    void aTimeThatIsGivenIsNoClock() {
        assertThatCode(() -> check(ArchitectureRules.DECISIONS_ARE_PLAIN, Plain.class))
                .doesNotThrowAnyException();
    }

    @Test
    void anotherModulesInternalsAreFound() {
        assertFinds(ArchitectureRules.MODULES_ARE_USED_THROUGH_THEIR_API, UsesInternals.class);
    }

    @Test
    void aFlowThatIsWrittenDirectlyIsFound() {
        assertFinds(ArchitectureRules.NO_APP_WRITES_FLOWS_ITSELF, WritesFlows.class);
        assertFinds(ArchitectureRules.NO_APP_PICKS_A_TABLE_OR_PRIORITY, WritesFlows.class);
    }

    @Test
    void aServiceThatReturnsJsonIsFound() {
        assertFinds(ArchitectureRules.APP_APIS_ARE_TYPED, UntypedService.class);
    }

    private static void assertFinds(ArchRule rule, Class<?> offender) {
        assertThatThrownBy(() -> check(rule, offender)).hasMessageContaining(offender.getName());
    }

    private static void check(ArchRule rule, Class<?> type) {
        rule.check(new ClassFileImporter().importClasses(type));
    }

    interface UntypedService {
        JsonNode status();
    }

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

    static class UsesInternals {
        IsolationEngine engine;
    }

    static class WritesFlows {
        void write(FlowRuleService flows) {
            flows.applyFlowRules(DefaultFlowRule.builder().withPriority(1).build());
        }
    }
}
