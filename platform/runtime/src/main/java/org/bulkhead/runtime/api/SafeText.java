package org.bulkhead.runtime.api;

import com.google.common.base.Ascii;
import java.util.regex.Pattern;

/** Keeps what users typed from acting on a terminal or forging a line in a log. */
public final class SafeText {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202a-\\u202e\\u2066-\\u2069]");
    private static final int QUOTED_LENGTH = 80;

    private SafeText() {}

    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("\ufffd");
    }

    /** A value as an error message repeats it. */
    public static String quoted(String text) {
        return '"' + printable(Ascii.truncate(text, QUOTED_LENGTH, "...")) + '"';
    }
}
