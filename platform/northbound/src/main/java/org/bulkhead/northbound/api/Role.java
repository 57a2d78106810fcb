package org.bulkhead.northbound.api;

import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an operator may do. The names are those of roles in Karaf's users.properties. */
public enum Role {
    /** Reads. Every other role may do that too. */
    VIEWER,
    /** Decides users' requests. */
    APPROVER,
    /** Changes what one device or one person has, and nothing that applies to all. */
    HELPDESK,
    ADMIN;

    public static Set<Role> matching(Predicate<String> isHeld) {
        return Stream.of(values())
                .filter(role -> isHeld.test(role.toString()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public boolean isCoveredBy(Set<Role> held) {
        return held.contains(ADMIN) || held.contains(this) || this == VIEWER && !held.isEmpty();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
