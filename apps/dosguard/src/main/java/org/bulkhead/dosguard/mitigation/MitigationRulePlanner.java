package org.bulkhead.dosguard.mitigation;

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
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.HeaderConstants;
import org.onlab.packet.IpPrefix;

/**
 * Turns one switch's mitigations into no more rules than its budget. When that runs short it merges, first within
 * each mitigation and then within each port. It never saves a rule at the cost of a known device: a port that still
 * does not fit gets no rules, and its flood is dropped in the controller.
 */
public final class MitigationRulePlanner {
    private MitigationRulePlanner() {}

    public static List<MitigationRule> of(Collection<Mitigation> mitigations, int budget) {
        Map<EdgePort, List<Mitigation>> byPort = mitigations.stream()
                .filter(mitigation -> !mitigation.observed)
                .sorted(Comparator.comparing((Mitigation mitigation) -> mitigation.action != Incident.Action.DROP)
                        .thenComparing(mitigation -> -mitigation.rate))
                .collect(Collectors.groupingBy(
                        mitigation -> mitigation.sender.port, LinkedHashMap::new, Collectors.toList()));
        Map<EdgePort, List<MitigationRule>> plan = new LinkedHashMap<>();
        byPort.forEach((port, on) -> plan.put(port, perMitigation(port, on, UnaryOperator.identity())));
        shrink(plan, budget, port -> perMitigation(port, byPort.get(port), FloodMatch::merge));
        shrink(plan, budget, port -> perPort(port, byPort.get(port)));
        List<MitigationRule> rules = new ArrayList<>();
        for (List<MitigationRule> ofPort : plan.values()) {
            if (rules.size() + ofPort.size() <= budget) {
                rules.addAll(ofPort);
            }
        }
        return rules;
    }

    /** Gives ports their merged rules, the port with the most rules first, until all fit. */
    private static void shrink(
            Map<EdgePort, List<MitigationRule>> plan, int budget, Function<EdgePort, List<MitigationRule>> merged) {
        int excess = plan.values().stream().mapToInt(List::size).sum() - budget;
        List<EdgePort> ports = new ArrayList<>(plan.keySet());
        ports.sort(Comparator.comparingInt(port -> -plan.get(port).size()));
        for (int i = 0; i < ports.size() && excess > 0; i++) {
            List<MitigationRule> fewer = merged.apply(ports.get(i));
            if (!fewer.isEmpty() && fewer.size() < plan.get(ports.get(i)).size()) {
                excess -= plan.put(ports.get(i), fewer).size() - fewer.size();
            }
        }
    }

    private static List<MitigationRule> perMitigation(
            EdgePort port, List<Mitigation> on, UnaryOperator<List<FloodMatch>> merge) {
        List<MitigationRule> rules = new ArrayList<>();
        for (Mitigation mitigation : on) {
            Incident.Effect effect =
                    mitigation.action == Incident.Action.DROP ? Incident.Effect.DROP : Incident.Effect.METER;
            merge.apply(mitigation.matches)
                    .forEach(match ->
                            rules.add(new MitigationRule(port.point, match, effect, null, List.of(mitigation))));
        }
        return withExceptions(port, rules, port.devices());
    }

    /** This leaves out meters: their senders get exceptions until they are to be dropped. */
    private static List<MitigationRule> perPort(EdgePort port, List<Mitigation> on) {
        List<Mitigation> drops = on.stream()
                .filter(mitigation -> mitigation.action == Incident.Action.DROP)
                .collect(Collectors.toList());
        List<FloodMatch> matches =
                drops.stream().flatMap(drop -> drop.matches.stream()).collect(Collectors.toList());
        List<MitigationRule> rules = FloodMatch.merge(matches).stream()
                .map(match -> new MitigationRule(port.point, match, Incident.Effect.DROP, null, drops))
                .collect(Collectors.toList());
        List<Sender> exempt = new ArrayList<>(port.devices());
        exempt.removeIf(device -> drops.contains(device.mitigation));
        return withExceptions(port, rules, exempt);
    }

    /** The exceptions come first, so that they are in the switch no later than what they are exceptions to. */
    private static List<MitigationRule> withExceptions(EdgePort port, List<MitigationRule> rules, List<Sender> exempt) {
        Map<List<Object>, MitigationRule> exceptions = new LinkedHashMap<>();
        for (MitigationRule rule : rules) {
            BiConsumer<FloodMatch, IpPrefix> addException = (match, sources) -> exceptions.putIfAbsent(
                    Arrays.asList(match, sources),
                    new MitigationRule(port.point, match, Incident.Effect.SPARE, sources, rule.mitigations));
            FloodMatch kind = rule.match.kind();
            if (!rule.match.has(FrameField.SOURCE_MAC)) {
                exempt.forEach(device ->
                        addException.accept(kind.with(FrameField.SOURCE_MAC, FieldValue.of(device.mac)), null));
            }
            if (!rule.match.has(FrameField.SOURCE) && !kind.intercepted) {
                allowedPrefixes(port).forEach(prefix -> addException.accept(family(prefix), prefix));
            }
        }
        List<MitigationRule> all = new ArrayList<>(exceptions.values());
        all.addAll(rules);
        return all;
    }

    /** An entry for the whole port hides those that come after it. */
    private static Stream<IpPrefix> allowedPrefixes(EdgePort port) {
        return Arrays.stream(port.limits)
                .map(matcher -> matcher.limit)
                .takeWhile(limit -> limit.prefix != null)
                .filter(limit -> limit.allow)
                .map(limit -> limit.prefix);
    }

    private static FloodMatch family(IpPrefix prefix) {
        return FloodMatch.ANY.with(
                FrameField.ETHER_TYPE, FieldValue.of(prefix.isIp4() ? HeaderConstants.IPV4 : HeaderConstants.IPV6));
    }
}
