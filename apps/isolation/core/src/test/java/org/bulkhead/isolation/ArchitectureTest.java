package org.bulkhead.isolation;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.isolation.context.Settings;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String[] DECISIONS = {
        "..isolation.model..",
        "..isolation.policy..",
        "..isolation.context..",
        "..isolation.identity..",
        "..isolation.access..",
        "..isolation.path..",
        "..isolation.verify..",
        "..isolation.engine.."
    };
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.bulkhead.isolation");

    @Test
    void decisionsHoldNoServiceThreadOrStore() {
        noClasses()
                .that()
                .resideInAnyPackage(DECISIONS)
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org\\.onosproject\\..*(Service|Controller)|java\\.lang\\.Thread")
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.osgi..",
                        "org.apache.karaf..",
                        "javax.ws..",
                        "org.bulkhead.common.store..",
                        "org.bulkhead.common.onos..",
                        "org.bulkhead.isolation",
                        "..isolation.storage..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.util\\.concurrent\\..*(Executor|Future).*")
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
                .dependOnClassesThat()
                .resideInAPackage("java.time..")
                .check(CLASSES);
    }

    @Test
    void restAndTheShellGoThroughTheService() {
        noClasses()
                .that()
                .resideInAnyPackage("..isolation.web..", "..isolation.cli..", "..isolation.json..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..isolation.engine..", "..isolation.storage..")
                .check(CLASSES);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("org.bulkhead.isolation.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void theDefaultsThatOnosShowsAreThoseInForce() throws IOException {
        try (InputStream file = IsolationManager.class.getResourceAsStream("IsolationManager.cfgdef")) {
            Map<String, Integer> shown = new String(file.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> line.split("\\|"))
                    .collect(Collectors.toMap(fields -> fields[0], fields -> Integer.valueOf(fields[2])));

            assertThat(shown).isEqualTo(Settings.DEFAULTS.toMap());
        }
    }
}
