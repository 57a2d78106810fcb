package org.bulkhead.dosguard;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String[] DECISIONS = {"..dosguard.count..", "..dosguard.guard..", "..dosguard.analysis.."};
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.bulkhead.dosguard");

    @Test
    void decisionsHoldNoServiceAndStartNoThread() {
        noClasses()
                .that()
                .resideInAnyPackage(DECISIONS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..dosguard.onos..",
                        "..dosguard.web..",
                        "..dosguard.cli..",
                        "..common.onos..",
                        "org.osgi..",
                        "java.util.concurrent..")
                .orShould()
                .dependOnClassesThat()
                .haveSimpleNameEndingWith("Service")
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(Thread.class)
                .check(CLASSES);
    }

    @Test
    void decisionsReadNoClock() {
        noClasses()
                .that()
                .resideInAnyPackage(DECISIONS)
                .should()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(CLASSES);
    }

    @Test
    void countingKnowsNothingOfResponses() {
        noClasses()
                .that()
                .resideInAPackage("..dosguard.count..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..dosguard.guard..", "..dosguard.analysis..")
                .check(CLASSES);
    }
}
