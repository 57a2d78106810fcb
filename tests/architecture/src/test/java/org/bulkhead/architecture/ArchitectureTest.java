package org.bulkhead.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.ReferencedClassObject;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.lang.ArchRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.northbound.api.ChoicesCompleter;
import org.bulkhead.northbound.api.CommandSet;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.onoscompat.api.Workaround;
import org.bulkhead.runtime.api.PlainJava;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Applies the rules to the bundles of the platform and the apps. */
class ArchitectureTest {
    private static final List<Path> BUNDLES = SourceTree.files("(platform|apps)/.*pom\\.xml").stream()
            .map(Path::getParent)
            .filter(module -> Files.isDirectory(module.resolve("src/main/java")))
            .map(module -> module.resolve("target/classes"))
            .collect(Collectors.toList());
    private static final JavaClasses CLASSES = new ClassFileImporter().importPaths(BUNDLES);

    static Stream<ArchRule> rules() {
        return Stream.of(
                ArchitectureRules.MODULES_ARE_USED_THROUGH_THEIR_API,
                ArchitectureRules.MODULES_FORM_NO_CYCLE,
                ArchitectureRules.OPENFLOW_STAYS_SOUTHBOUND,
                ArchitectureRules.NO_APP_WRITES_FLOWS_ITSELF,
                ArchitectureRules.NO_APP_PICKS_A_TABLE_OR_PRIORITY,
                ArchitectureRules.APP_APIS_ARE_TYPED,
                ArchitectureRules.REST_AND_SHELL_GO_THROUGH_THE_SERVICE);
    }

    @ParameterizedTest
    @MethodSource("rules")
    void theRuleHolds(ArchRule rule) {
        rule.check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "isolation",
                "isolation.portal",
                "isolation.dot1x",
                "dosguard",
                "fwoffload",
                "qosprobe",
                "telemetry",
                "botdetect",
                "sizing",
                "ops"
            })
    void anAppsPackagesFormNoCycle(String app) {
        ArchitectureRules.packagesFormNoCycle(app).check(CLASSES);
    }

    @Test
    void decisionsArePlainJava() {
        ArchitectureRules.DECISIONS_ARE_PLAIN.check(CLASSES.that(describe(
                "are decisions",
                type -> type.getPackage().isAnnotatedWith(PlainJava.class)
                        || type.getPackageName().startsWith("org.bulkhead.net."))));
    }

    @Test
    void aBundleExportsOnlyItsApi() throws IOException {
        for (Path classes : BUNDLES) {
            String module = classes.getParent().toString();
            try (Stream<Path> built = Files.list(classes.getParent());
                    JarFile jar =
                            new JarFile(built.filter(file -> file.toString().endsWith(".jar"))
                                    .findAny()
                                    .orElseThrow()
                                    .toFile())) {
                Attributes manifest = jar.getManifest().getMainAttributes();
                String exports = Objects.toString(manifest.getValue("Export-Package"), "")
                        .replaceAll("\"[^\"]*\"", "");

                assertThat(Splitter.on(',').omitEmptyStrings().split(exports))
                        .as(module)
                        .allMatch(clause -> clause.matches("org\\.bulkhead\\.[\\w.]+\\.api\\b.*"));
            }
        }
    }

    @Test
    void eachWorkaroundNamesATestThatExists() throws IOException {
        List<JavaClass> workarounds = CLASSES.stream()
                .filter(type -> type.isAnnotatedWith(Workaround.class))
                .collect(Collectors.toList());

        assertThat(workarounds).isNotEmpty().allMatch(type -> type.getName().startsWith("org.bulkhead.onoscompat."));
        for (JavaClass workaround : workarounds) {
            String[] test =
                    workaround.getAnnotationOfType(Workaround.class).test().split("::");
            List<Path> files = SourceTree.files(".*/" + Pattern.quote(test[0]) + "(\\.java)?");
            assertThat(files).as(workaround.getName()).hasSize(1);
            assertThat(Files.readString(files.get(0)))
                    .contains(test.length == 1 ? "class " + test[0] : "def " + test[1] + "(");
        }
    }

    @Test
    void eachCommandAndCompleterCanBeRelayed() {
        List<JavaClass> listed = CLASSES.stream()
                .filter(type -> type.isAssignableTo(CommandSet.class))
                .flatMap(set -> set.getReferencedClassObjects().stream())
                .map(ReferencedClassObject::getValue)
                .collect(Collectors.toList());

        assertThat(CLASSES.stream())
                .filteredOn(
                        type -> type.isAssignableTo(ShellCommand.class) || type.isAssignableTo(ChoicesCompleter.class))
                .filteredOn(type -> !type.getModifiers().contains(JavaModifier.ABSTRACT))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    @Test
    void eachPackageSaysWhatItIsFor() {
        assertThat(SourceTree.files(".*/src/main/java/.*\\.java"))
                .isNotEmpty()
                .allSatisfy(file ->
                        assertThat(file.resolveSibling("package-info.java")).exists());
    }

    @Test
    void noClassNameIsUsedTwice() {
        assertThat(SourceTree.files(".*/[A-Z]\\w*\\.java"))
                .isNotEmpty()
                .map(Path::getFileName)
                .doesNotHaveDuplicates();
    }
}
