package org.bulkhead.fwoffload;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class DecisionsArchitectureTest {
    private static final String[] DECISIONS = {"..fwoffload.table..", "..fwoffload.policy..", "..fwoffload.learn.."};
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.bulkhead.fwoffload");

    @Test
    void decisionsHoldNoServiceAndStartNoThread() {
        noClasses()
                .that()
                .resideInAnyPackage(DECISIONS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..fwoffload.onos..",
                        "..fwoffload.web..",
                        "..fwoffload.cli..",
                        "..common.onos..",
                        "org.osgi..",
                        "org.onosproject..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(".*(Service|Executors)")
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
    void theTableKnowsNoParticularPolicy() {
        noClasses()
                .that()
                .resideInAPackage("..fwoffload.table..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..fwoffload.policy..", "..fwoffload.learn..")
                .check(CLASSES);
    }
}
