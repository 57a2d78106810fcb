package org.bulkhead.dosguard.guard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.dosguard.count.Field;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.dosguard.count.Value;
import org.onlab.packet.IpPrefix;

/**
 * Turns one switch's mitigations into no more rules than its budget. When that runs short it merges, first within
 * each mitigation and then within each port. It never saves a rule at the cost of a known device: a port that still
 * does not fit gets no rules, and its flood is dropped in the controller.
 */
public final class RulePlan {
    private RulePlan() {}

    public static List<Rule> of(Collection<Mitigation> mitigations, int budget) {
        Map<EdgePort, List<Mitigation>> byPort = mitigations.stream()
                .filter(mitigation -> !mitigation.observed)
                .sorted(Comparator.comparing((Mitigation mitigation) -> mitigation.action != Mitigation.Action.DROP)
                        .thenComparing(mitigation -> -mitigation.rate))
                .collect(Collectors.groupingBy(
                        mitigation -> mitigation.sender.port, LinkedHashMap::new, Collectors.toList()));
        Map<EdgePort, List<Rule>> plan = new LinkedHashMap<>();
        byPort.forEach((port, on) -> plan.put(port, perMitigation(port, on, UnaryOperator.identity())));
        shrink(plan, budget, port -> perMitigation(port, byPort.get(port), Match::merge));
        shrink(plan, budget, port -> perPort(port, byPort.get(port)));
        List<Rule> rules = new ArrayList<>();
        for (List<Rule> ofPort : plan.values()) {
            if (rules.size() + ofPort.size() <= budget) {
                rules.addAll(ofPort);
            }
        }
        return rules;
    }

    /** Gives ports their merged rules, the port with the most rules first, until all fit. */
    private static void shrink(Map<EdgePort, List<Rule>> plan, int budget, Function<EdgePort, List<Rule>> merged) {
        int excess = plan.values().stream().mapToInt(List::size).sum() - budget;
        List<EdgePort> ports = new ArrayList<>(plan.keySet());
        ports.sort(Comparator.comparingInt(port -> -plan.get(port).size()));
        for (int i = 0; i < ports.size() && excess > 0; i++) {
            List<Rule> fewer = merged.apply(ports.get(i));
            if (!fewer.isEmpty() && fewer.size() < plan.get(ports.get(i)).size()) {
                excess -= plan.put(ports.get(i), fewer).size() - fewer.size();
            }
        }
    }

    private static List<Rule> perMitigation(EdgePort port, List<Mitigation> on, UnaryOperator<List<Match>> merge) {
        List<Rule> rules = new ArrayList<>();
        for (Mitigation mitigation : on) {
            Rule.Effect effect = mitigation.action == Mitigation.Action.DROP ? Rule.Effect.DROP : Rule.Effect.METER;
            merge.apply(mitigation.matches)
                    .forEach(match -> rules.add(new Rule(port.point, match, effect, null, List.of(mitigation))));
        }
        return withExceptions(port, rules, port.devices());
    }

    /** Meters are given up here: their senders are spared until they earn a drop. */
    private static List<Rule> perPort(EdgePort port, List<Mitigation> on) {
        List<Mitigation> drops = on.stream()
                .filter(mitigation -> mitigation.action == Mitigation.Action.DROP)
                .collect(Collectors.toList());
        List<Match> matches =
                drops.stream().flatMap(drop -> drop.matches.stream()).collect(Collectors.toList());
        List<Rule> rules = Match.merge(matches).stream()
                .map(match -> new Rule(port.point, match, Rule.Effect.DROP, null, drops))
                .collect(Collectors.toList());
        List<Sender> innocent = new ArrayList<>(port.devices());
        innocent.removeIf(device -> drops.contains(device.mitigation));
        return withExceptions(port, rules, innocent);
    }

    /** The exceptions come first, so that they are in the switch no later than what they are exceptions to. */
    private static List<Rule> withExceptions(EdgePort port, List<Rule> rules, List<Sender> spared) {
        Map<List<Object>, Rule> exceptions = new LinkedHashMap<>();
        for (Rule rule : rules) {
            BiConsumer<Match, IpPrefix> spare = (match, sources) -> exceptions.putIfAbsent(
                    Arrays.asList(match, sources),
                    new Rule(port.point, match, Rule.Effect.SPARE, sources, rule.mitigations));
            Match kind = rule.match.kind();
            if (!rule.match.has(Field.SOURCE_MAC)) {
                spared.forEach(device -> spare.accept(kind.with(Field.SOURCE_MAC, Value.of(device.mac)), null));
            }
            if (!rule.match.has(Field.SOURCE) && !kind.intercepted) {
                allowedPrefixes(port).forEach(prefix -> spare.accept(family(prefix), prefix));
            }
        }
        List<Rule> all = new ArrayList<>(exceptions.values());
        all.addAll(rules);
        return all;
    }

    /** An entry for the whole port hides those that come after it. */
    private static Stream<IpPrefix> allowedPrefixes(EdgePort port) {
        return Arrays.stream(port.limits)
                .takeWhile(limit -> limit.prefix != null)
                .filter(Limit::allows)
                .map(limit -> limit.prefix);
    }

    private static Match family(IpPrefix prefix) {
        return Match.ANY.with(Field.ETHER_TYPE, Value.of(prefix.isIp4() ? Headers.IPV4 : Headers.IPV6));
    }
}
