package org.bulkhead.isolation.portal.user;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bulkhead.northbound.api.UserInput;

/** Somebody who may sign in, as a directory describes them. */
public final class PortalUser {
    /** Begin the names of guests and of devices without a user. No person's name has a colon. */
    public static final String GUEST = "guest:";

    public static final String DEVICE = "device:";

    /** What Active Directory allows in a logon name, and the + of mail addresses. Nothing in it is invisible. */
    private static final Pattern NAME =
            Pattern.compile("(?![. ]+$)[\\p{L}\\p{M}\\p{N}\\p{P}\\p{S} &&[^\"/\\\\\\[\\]:;|=,*?<>]]{1,128}");
    /** Stricter, so that an import does not take a column of full names for user names. */
    private static final Pattern LOCAL_NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@'+-]{0,127}");

    /** Canonical, so that two spellings are never two people. */
    public final String name;

    public final String displayName;
    public final List<String> groups;

    /** When a guest's visit ends. */
    public final long until;

    public PortalUser(String name, String displayName, List<String> groups) {
        this(name, displayName, groups, Long.MAX_VALUE);
    }

    PortalUser(String name, String displayName, List<String> groups, long until) {
        this.name = name;
        this.displayName = displayName;
        this.groups = List.copyOf(groups);
        this.until = until;
    }

    /** Whether the name is of a person who belongs here. Only they count as everyone. */
    public static boolean isMember(String name) {
        return !name.startsWith(GUEST) && !name.startsWith(DEVICE);
    }

    /** The one spelling of what somebody typed, if it can be a name at all. */
    public static Optional<String> canonical(String typed) {
        String name = plain(Normalizer.normalize(typed, Normalizer.Form.NFKC)).toLowerCase(Locale.ROOT);
        return Optional.of(name).filter(NAME.asMatchPredicate());
    }

    public static String name(UserInput input) {
        return isMember(input.text())
                ? canonical(input.text()).orElseThrow(() -> input.isNot("a user name"))
                : input.text();
    }

    static String localName(UserInput input) {
        return canonical(input.text())
                .filter(LOCAL_NAME.asMatchPredicate())
                .orElseThrow(() -> input.isNot("a user name: up to 128 letters, digits and . _ @ ' + -"));
    }

    /** One line with plain spaces and composed accents, so that what looks the same is the same. */
    static String plain(String text) {
        return Normalizer.normalize(CharMatcher.whitespace().trimAndCollapseFrom(text, ' '), Normalizer.Form.NFC);
    }

    /** Case does not matter, as it does not in LDAP. The policy keeps a group as it was typed, and an account does not. */
    public boolean isIn(String group) {
        String plain = plain(group);
        return groups.stream().anyMatch(own -> own.equalsIgnoreCase(group) || own.equalsIgnoreCase(plain));
    }

    public String label() {
        return displayName.isEmpty() ? name : displayName;
    }
}
