package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.UserInput;

/** TCP or UDP ports from {@code first} to {@code last}, both included. */
@RequiredArgsConstructor
public final class PortRange {
    public static final int MAX_PORT = 65_535;

    private static final Pattern TEXT = Pattern.compile("([0-9]{1,5})(?:\\.0| *- *([0-9]{1,5}))?");

    public final int first;
    public final int last;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static PortRange read(UserInput input) {
        Matcher range = TEXT.matcher(input.text());
        if (range.matches()) {
            int first = Integer.parseInt(range.group(1));
            int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
            if (1 <= first && first <= last && last <= MAX_PORT) {
                return new PortRange(first, last);
            }
        }
        throw input.isNot("a port from 1 to 65535, or a rising range such as 8000-8010");
    }

    /** A single port is a number. */
    @JsonValue
    Object toJson() {
        return first == last ? (Object) first : toString();
    }

    boolean contains(int port) {
        return first <= port && port <= last;
    }

    public boolean contains(PortRange other) {
        return first <= other.first && other.last <= last;
    }

    public boolean overlaps(PortRange other) {
        return first <= other.last && other.first <= last;
    }

    @Override
    public String toString() {
        return first == last ? Integer.toString(first) : first + "-" + last;
    }
}
