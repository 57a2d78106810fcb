package org.bulkhead.isolation.portal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PORTAL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.bulkhead.isolation.portal");

    @Test
    void decisionsKnowNoServerAndNoThread() {
        noClasses()
                .that()
                .resideInAnyPackage("..portal.access", "..portal.user")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.eclipse..", "org.osgi..", "javax..", "com.unboundid..", "org.onosproject..")
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(Executor.class)
                .check(PORTAL);
    }

    @Test
    void packagesDependOneWay() {
        slices().matching("..portal.(*)..").should().beFreeOfCycles().check(PORTAL);
    }
}
