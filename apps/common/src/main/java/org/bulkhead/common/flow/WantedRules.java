package org.bulkhead.common.flow;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onosproject.net.flow.FlowRule;

/** One switch's wanted rules by cookie. A multimap would double the memory that a connection takes. */
final class WantedRules {
    private final Map<Long, Wanted> byCookie = new HashMap<>();
    private int size;

    int size() {
        return size;
    }

    boolean has(long cookie) {
        return byCookie.containsKey(cookie);
    }

    boolean contains(Wanted entry) {
        return withCookie(entry.cookie).contains(entry);
    }

    List<Wanted> withCookie(long cookie) {
        Wanted first = byCookie.get(cookie);
        if (first == null) {
            return List.of();
        }
        return first.next == null ? List.of(first) : chain(first).collect(Collectors.toList());
    }

    /** The one with this rule's match. */
    Optional<Wanted> find(FlowRule rule) {
        for (Wanted entry : withCookie(rule.id().value())) {
            if (entry.rule().equals(rule)) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    int countHeld() {
        return (int) byCookie.values().stream()
                .flatMap(WantedRules::chain)
                .filter(entry -> entry.held)
                .count();
    }

    void add(Wanted entry) {
        entry.next = byCookie.put(entry.cookie, entry);
        size++;
    }

    void remove(Wanted entry) {
        List<Wanted> namesakes = withCookie(entry.cookie);
        byCookie.remove(entry.cookie);
        size -= namesakes.size();
        namesakes.stream().filter(other -> other != entry).forEach(this::add);
    }

    private static Stream<Wanted> chain(Wanted first) {
        return Stream.iterate(first, Objects::nonNull, entry -> entry.next);
    }
}
