package org.bulkhead.isolation.review;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.math.BigInteger;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.TargetRange;
import org.bulkhead.isolation.access.TargetSplitter;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.api.policy.StandingRule;
import org.bulkhead.isolation.api.policy.TestDocument;
import org.bulkhead.northbound.api.InputErrors;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** Runs a policy's own tests. They are about the policy as it is enforced, so audit mode and operators' grants do not count. */
public final class PolicyTestRunner {
    private final Policy policy;
    private final TargetSplitter splitter;
    private final ListMultimap<String, StandingRule> rulesByService;
    private final Map<NetworkService, Set<Target>> targets = new HashMap<>();

    private PolicyTestRunner(Policy policy) {
        this.policy = policy;
        splitter = new TargetSplitter(policy);
        rulesByService = Multimaps.index(policy.rules, rule -> rule.service);
    }

    /** Throws an {@link ApiException} with a line for each failure. */
    public static void run(Policy policy) {
        List<TestDocument> tests = policy.document.tests;
        if (tests.isEmpty()) {
            return;
        }
        PolicyTestRunner runner = new PolicyTestRunner(policy);
        InputErrors failures = new InputErrors();
        for (int i = 0; i < tests.size(); i++) {
            TestDocument test = tests.get(i);
            String failed = "the test " + test.name + " fails, because ";
            String entry = "tests[" + i + "]";
            for (String name : test.neverReach) {
                runner.wayIn(test, policy.service(name).orElseThrow())
                        .ifPresent(why -> failures.add(entry + ".neverReach", failed + why));
            }
            for (String name : test.reach) {
                if (!runner.targetsOf(policy.service(name).orElseThrow()).stream()
                        .allMatch(target -> runner.isOpen(test, target))) {
                    failures.add(entry + ".reach", failed + "no rule or group opens all of " + name + " to them");
                }
            }
        }
        failures.throwIfAny();
    }

    private Optional<String> wayIn(TestDocument test, NetworkService guarded) {
        return Stream.concat(
                        targetsOf(guarded).stream().flatMap(target -> target.services.stream()),
                        policy.services.stream().filter(other -> mayOverlap(guarded, other)))
                .distinct()
                .flatMap(service -> {
                    String what = service.name + (service == guarded ? "" : ", which overlaps " + guarded.name);
                    return Stream.concat(
                            rulesByService.get(service.name).stream()
                                    .filter(rule -> appliesToSome(test, rule))
                                    .map(rule -> "rule " + rule.name + " opens " + what),
                            test.groups.stream()
                                    .filter(group -> mayEnable(group, service))
                                    .map(group -> "users in " + SafeText.quoted(group) + " may enable " + what));
                })
                .findFirst();
    }

    private boolean appliesToSome(TestDocument test, StandingRule rule) {
        Set<String> types = policy.deviceTypesOf(test);
        boolean atAnyAddress = test.from.isEmpty() || !types.isEmpty();
        RangeSet<BigInteger> sources = addresses(policy.sourcesOf(test).stream());
        return !Collections.disjoint(types, rule.deviceTypes)
                || rule.from.stream()
                        .anyMatch(prefix -> sources.intersects(EssentialRules.range(prefix))
                                || atAnyAddress && policy.isForWholeNetwork(rule, prefix.address()));
    }

    private boolean isOpen(TestDocument test, Target target) {
        if (!test.groups.isEmpty()
                && test.groups.stream()
                        .allMatch(group -> target.services.stream().anyMatch(service -> mayEnable(group, service)))) {
            return true;
        }
        List<StandingRule> rules = target.services.stream()
                .flatMap(service -> rulesByService.get(service.name).stream())
                .collect(Collectors.toList());
        RangeSet<BigInteger> allowed = addresses(rules.stream().flatMap(rule -> rule.from.stream()));
        boolean atAnyAddress = test.from.isEmpty()
                || policy.deviceTypesOf(test).stream()
                        .anyMatch(type -> rules.stream().noneMatch(rule -> rule.deviceTypes.contains(type)));
        List<IpPrefix> everywhere = policy.networks.isEmpty()
                ? List.of(IpPrefix.valueOf("0.0.0.0/0"), IpPrefix.valueOf("::/0"))
                : policy.networks;
        return Stream.concat(policy.sourcesOf(test).stream(), atAnyAddress ? everywhere.stream() : Stream.empty())
                .filter(prefix -> target.version.map(prefix.version()::equals).orElse(true))
                .allMatch(prefix -> allowed.encloses(EssentialRules.range(prefix)));
    }

    /** The parts of a service that the policy treats alike. */
    private Set<Target> targetsOf(NetworkService service) {
        return targets.computeIfAbsent(service, same -> {
            Set<Target> parts = TargetRange.of(service)
                    .flatMap(splitter::split)
                    .map(range -> new Target(
                            Optional.of(range.addresses.version()),
                            policy.servicesFor(range.firstFrom(range.addresses.address()))))
                    .filter(target -> target.services.contains(service))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            if (parts.isEmpty() || !service.hostnames.isEmpty()) {
                parts.add(new Target(Optional.empty(), List.of(service)));
            }
            return parts;
        });
    }

    /** For streams and host names, which are not found by address. A default route has every name's addresses. */
    private boolean mayOverlap(NetworkService guarded, NetworkService other) {
        if (guarded.isStream()) {
            return other.isStream()
                    && PolicyLinter.shareTraffic(guarded, other)
                    && addresses(guarded.addresses.stream()).asRanges().stream()
                            .anyMatch(addresses(other.addresses.stream())::intersects);
        }
        return !guarded.hostnames.isEmpty()
                && guarded.router.equals(other.router)
                && PolicyLinter.shareTraffic(guarded, other)
                && (other.addresses.stream().anyMatch(prefix -> prefix.prefixLength() == 0)
                        || namesPartOf(guarded, other)
                        || namesPartOf(other, guarded));
    }

    private boolean namesPartOf(NetworkService one, NetworkService other) {
        return one.hostnames.stream()
                .anyMatch(name -> policy.servicesNamed(name).contains(other));
    }

    private static boolean mayEnable(String group, NetworkService service) {
        return service.groups.stream().anyMatch(new DeviceOwner("", List.of(group))::isIn);
    }

    private static RangeSet<BigInteger> addresses(Stream<IpPrefix> prefixes) {
        return TreeRangeSet.create(prefixes.map(EssentialRules::range).collect(Collectors.toList()));
    }

    @RequiredArgsConstructor
    @EqualsAndHashCode
    private static final class Target {
        /** Empty if devices of either IP version can use it. */
        final Optional<IpAddress.Version> version;
        /** Access to any of them opens it. */
        final List<NetworkService> services;
    }
}
