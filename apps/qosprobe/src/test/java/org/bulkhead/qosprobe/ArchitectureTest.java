package org.bulkhead.qosprobe;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.bulkhead.qosprobe");

    @Test
    void decisionsHoldNoServiceThreadOrClock() {
        noClasses()
                .that()
                .resideInAnyPackage("..plan..", "..analysis..", "..experiment..", "..qosprobe.profile..", "..report..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(".*Service|java.lang.(Thread|System)|java.util.concurrent.*|org.osgi.*")
                .check(CLASSES);
    }

    @Test
    void packagesDependInOneDirection() {
        slices().matching("org.bulkhead.qosprobe.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }
}
