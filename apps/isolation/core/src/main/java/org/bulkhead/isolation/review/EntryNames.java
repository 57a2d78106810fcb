package org.bulkhead.isolation.review;

import com.google.common.base.Ascii;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.bulkhead.isolation.api.policy.PolicyDocument;

/** Makes up names for new entries of a policy. */
final class EntryNames {
    /** With room for a suffix. */
    private static final int MAX_LENGTH = 57;

    private final Set<String> taken = new HashSet<>();

    EntryNames(PolicyDocument document) {
        document.namedLists()
                .values()
                .forEach(list -> list.forEach(entry -> taken.add(entry.name().toLowerCase(Locale.ROOT))));
    }

    /** The nearest valid name, which is empty if the text has no Latin letter or digit. */
    static String like(String text) {
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9._]+", "-")
                .replaceAll("^[-._]+|-$", "");
        return Ascii.truncate(plain, MAX_LENGTH, "");
    }

    String take(String preferred) {
        String name = like(preferred);
        for (int suffix = 2; !taken.add(name.toLowerCase(Locale.ROOT)); suffix++) {
            name = like(preferred) + "-" + suffix;
        }
        return name;
    }
}
