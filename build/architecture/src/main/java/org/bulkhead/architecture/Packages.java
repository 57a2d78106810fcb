package org.bulkhead.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;

/** Some of an app's packages. A claim about them throws an {@link AssertionError} that names what breaks it. */
public final class Packages {
    private static final String CLOCKS =
            "java\\.lang\\.System\\.(currentTimeMillis|nanoTime)\\(.*|java\\.time\\.(\\w+\\.now\\(|Clock\\.).*";

    private final String root;
    private final JavaClasses classes;

    Packages(String root, JavaClasses classes) {
        this.root = root;
        this.classes = classes;
    }

    /** A package and all below it, without the tests. */
    public static Packages under(String root) {
        return new Packages(
                root,
                new ClassFileImporter()
                        .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                        .importPackages(root));
    }

    /** Those of these names, directly below the root. */
    public Packages named(String... names) {
        String[] patterns =
                Arrays.stream(names).map(name -> root + "." + name + "..").toArray(String[]::new);
        for (String pattern : patterns) {
            if (classes.that(resideInAnyPackage(pattern)).isEmpty()) {
                throw new AssertionError("There is no class in " + pattern);
            }
        }
        return new Packages(root, classes.that(resideInAnyPackage(patterns)));
    }

    /** What holds for every app's decisions: they hold no service, start no thread and read no clock. */
    public Packages arePlain() {
        // "Service" alone is the policy's word for what a device may reach.
        useNothingNamed(".*\\wService|org\\.onosproject\\..*Controller");
        useNothingIn("org.osgi..", "org.apache.karaf..", "javax.ws..", "org.bulkhead.common.onos..");
        useNothingIn(root + ".onos..", root + ".web..", root + ".cli..");
        return startNoThread().readNoClock();
    }

    public Packages startNoThread() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Thread.class)
                .orShould()
                .dependOnClassesThat()
                .areAssignableTo(ExecutorService.class)
                .check(classes);
        return useNothingNamed("java\\.util\\.(Timer|concurrent\\.Executors)");
    }

    public Packages readNoClock() {
        noClasses()
                .should()
                .accessTargetWhere(describe("it is a clock", Packages::isOfAClock))
                .check(classes);
        return this;
    }

    /** Takes ArchUnit's patterns of packages. */
    public Packages useNothingIn(String... packages) {
        noClasses().should().dependOnClassesThat().resideInAnyPackage(packages).check(classes);
        return this;
    }

    /** Takes a regular expression for full class names. */
    public Packages useNothingNamed(String names) {
        noClasses().should().dependOnClassesThat().haveNameMatching(names).check(classes);
        return this;
    }

    public void formNoCycle() {
        slices().matching(root + ".(*)..").should().beFreeOfCycles().check(classes);
    }

    private static boolean isOfAClock(JavaAccess<?> access) {
        return access.getTarget().getFullName().matches(CLOCKS);
    }
}
