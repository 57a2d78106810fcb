package org.bulkhead.southbound.api;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.onosproject.net.flow.FlowRule;

/** One switch's desired flows by cookie. A multimap would double the memory that a connection takes. */
final class CookieIndex {
    private final Map<Long, DesiredFlow> byCookie = new HashMap<>();
    private int size;

    int size() {
        return size;
    }

    boolean has(long cookie) {
        return byCookie.containsKey(cookie);
    }

    boolean contains(DesiredFlow entry) {
        return withCookie(entry.cookie).contains(entry);
    }

    List<DesiredFlow> withCookie(long cookie) {
        DesiredFlow first = byCookie.get(cookie);
        if (first == null) {
            return List.of();
        }
        return first.next == null ? List.of(first) : chain(first).collect(Collectors.toList());
    }

    /** The one with this rule's match. */
    Optional<DesiredFlow> find(FlowRule rule) {
        for (DesiredFlow entry : withCookie(rule.id().value())) {
            if (entry.rule().equals(rule)) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    Stream<DesiredFlow> all() {
        return byCookie.values().stream().flatMap(CookieIndex::chain);
    }

    int countHeld() {
        return (int) all().filter(entry -> entry.held).count();
    }

    void add(DesiredFlow entry) {
        entry.next = byCookie.put(entry.cookie, entry);
        size++;
    }

    void remove(DesiredFlow entry) {
        List<DesiredFlow> sameCookie = withCookie(entry.cookie);
        byCookie.remove(entry.cookie);
        size -= sameCookie.size();
        sameCookie.stream().filter(other -> other != entry).forEach(this::add);
    }

    private static Stream<DesiredFlow> chain(DesiredFlow first) {
        return Stream.iterate(first, Objects::nonNull, entry -> entry.next);
    }
}
