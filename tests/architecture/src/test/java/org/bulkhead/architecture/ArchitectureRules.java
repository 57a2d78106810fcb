package org.bulkhead.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.lang.ArchCondition;
import com.tngtech.archunit.lang.ArchRule;
import java.util.concurrent.ExecutorService;

/** The rules of docs/architecture.md. */
final class ArchitectureRules {
    private static final String[] SOUTHBOUND = {"org.bulkhead.southbound..", "org.bulkhead.onoscompat.."};

    /** For the classes of packages that are marked as plain Java. */
    static final ArchRule DECISIONS_ARE_PLAIN = noClasses()
            .should()
            .dependOnClassesThat(describe(
                    "are services of ONOS or the platform",
                    type -> isService(type) && !type.getName().startsWith("org.bulkhead.isolation.api.")))
            .orShould()
            .dependOnClassesThat(resideInAnyPackage("org.osgi..", "org.apache.karaf..", "javax.ws.."))
            .orShould()
            .dependOnClassesThat(assignableTo(Thread.class).or(assignableTo(ExecutorService.class)))
            .orShould()
            .dependOnClassesThat()
            .haveNameMatching("java\\.util\\.(Timer|concurrent\\.Executors)")
            .orShould()
            .accessTargetWhere(target("java\\.lang\\.System\\.(currentTimeMillis|nanoTime)\\(.*"))
            .orShould()
            .accessTargetWhere(target("java\\.time\\.(\\w+\\.now\\(|Clock\\.).*"));

    static final ArchRule MODULES_ARE_USED_THROUGH_THEIR_API = noClasses()
            .should(ArchCondition.from(describe("use another module's internals", ArchitectureRules::usesInternals)));

    static final ArchRule OPENFLOW_STAYS_SOUTHBOUND = noClasses()
            .that()
            .resideOutsideOfPackages(SOUTHBOUND)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("org.projectfloodlight..", "org.onosproject.openflow..");

    static final ArchRule NO_APP_WRITES_FLOWS_ITSELF = noClasses()
            .that()
            .resideOutsideOfPackages(SOUTHBOUND)
            .should()
            .accessTargetWhere(target(".*\\.FlowRuleService\\.(apply|remove|purge)(FlowRules\\w*)?\\(.*"));

    static final ArchRule NO_APP_PICKS_A_TABLE_OR_PRIORITY = noClasses()
            .that()
            .resideOutsideOfPackages(SOUTHBOUND)
            .should()
            .accessTargetWhere(target(".*FlowRule\\$Builder\\.(forTable|withPriority)\\(.*"));

    static final ArchRule APP_APIS_ARE_TYPED = noClasses()
            .that(describe(
                    "are services or events",
                    type -> isService(type) || type.getName().endsWith("Event")))
            .should()
            .dependOnClassesThat()
            .resideInAPackage("com.fasterxml.jackson.databind..");

    static final ArchRule REST_AND_SHELL_GO_THROUGH_THE_SERVICE = noClasses()
            .that()
            .resideInAnyPackage("..web..", "..cli..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("org.bulkhead..engine..", "org.bulkhead..storage..");

    static final ArchRule MODULES_FORM_NO_CYCLE =
            slices().matching("org.bulkhead.(*)..").should().beFreeOfCycles();

    private ArchitectureRules() {}

    static ArchRule packagesFormNoCycle(String app) {
        return slices().matching("org.bulkhead." + app + ".(*)..").should().beFreeOfCycles();
    }

    private static boolean isService(JavaClass type) {
        return type.isInterface() && type.getName().matches("org\\.(onosproject|bulkhead)\\..*(Service|Controller)");
    }

    private static boolean usesInternals(JavaClass type) {
        return type.getDirectDependenciesFromSelf().stream()
                .map(dependency ->
                        dependency.getTargetClass().getBaseComponentType().getPackageName())
                .filter(target -> target.startsWith("org.bulkhead.") && !target.matches(".*\\.api(\\..*)?"))
                .anyMatch(target -> !moduleOf(target).equals(moduleOf(type.getPackageName())));
    }

    /** The portal and 802.1X are modules of their own, within isolation's packages. */
    private static String moduleOf(String packageName) {
        return packageName.replaceFirst("org\\.bulkhead\\.(isolation\\.portal|isolation\\.dot1x|\\w+).*", "$1");
    }

    private static DescribedPredicate<JavaAccess<?>> target(String pattern) {
        return describe(
                "it matches " + pattern,
                access -> access.getTarget().getFullName().matches(pattern));
    }
}
