package org.bulkhead.fwoffload;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class LiveArchitectureTest {
    @Test
    void thePoolAndTheTrackerHoldNoServiceStartNoThreadAndReadNoClock() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..onos..", "..web..", "..cli..", "org.osgi..", "java.util.concurrent..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*Service|java.lang.Thread|java.lang.System|java.time.Instant")
                .check(new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages(
                                "org.bulkhead.fwoffload.pool",
                                "org.bulkhead.fwoffload.live",
                                "org.bulkhead.fwoffload.sflow"));
    }
}
