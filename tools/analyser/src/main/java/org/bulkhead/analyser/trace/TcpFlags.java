package org.bulkhead.analyser.trace;

import static org.bulkhead.net.api.Frame.FIN;
import static org.bulkhead.net.api.Frame.RST;
import static org.bulkhead.net.api.Frame.SYN;

import java.util.Map;
import java.util.regex.Pattern;

/** The flags that a row's packets had between them, as far as they tell one connection from the next. */
final class TcpFlags {
    /** nfdump's ...AP.SF, or Argus's FSPA_FSPA. */
    private static final Pattern LETTERS = Pattern.compile("[.CEUAPRSF]{6,8}|[A-Z78]*_[A-Z78]*");

    private static final Pattern NUMBER = Pattern.compile("0|[1-9]\\d{0,2}|0x\\p{XDigit}{1,3}");
    private static final Map<String, Integer> ARGUS_STATES =
            Map.of("REQ", SYN, "ACC", SYN, "FIN", FIN, "CLO", FIN, "RST", RST);

    private TcpFlags() {}

    /** None for a text that is not understood, since the column's name also has other uses. */
    static int parse(String text) {
        if (LETTERS.matcher(text).matches()) {
            return (text.contains("F") ? FIN : 0) | (text.contains("S") ? SYN : 0) | (text.contains("R") ? RST : 0);
        }
        return NUMBER.matcher(text).matches() ? Integer.decode(text) : ARGUS_STATES.getOrDefault(text, 0);
    }

    static boolean opens(int flags) {
        return (flags & SYN) != 0;
    }

    static boolean closes(int flags) {
        return (flags & (FIN | RST)) != 0;
    }
}
