package org.bulkhead.isolation.portal.access;

import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.SafeText;

/** The reasons and comments that people type. */
final class Notes {
    private static final int MAX_NOTE = 500;

    private Notes() {}

    /** As one line. */
    static String read(UserInput input) {
        String text = input.optional(UserInput::text).orElse("");
        if (text.length() > MAX_NOTE) {
            throw input.invalid("longer than the limit of " + MAX_NOTE + " characters");
        }
        return SafeText.printable(text.replaceAll("\\s+", " "));
    }
}
