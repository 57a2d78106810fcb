package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.UserInput;

/** TCP or UDP ports from {@code first} to {@code last}, both included. It is for both protocols unless it names one. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class PortRange {
    public static final int MAX_PORT = 65_535;

    private static final Pattern TEXT =
            Pattern.compile("(?i)(?:(tcp|udp) */ *)?([0-9]{1,5})(?:\\.0| *- *([0-9]{1,5}))?");

    public final int first;
    public final int last;
    /** Null if it names none. */
    final Protocol protocol;

    public PortRange(int first, int last) {
        this(first, last, null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static PortRange read(UserInput input) {
        Matcher range = TEXT.matcher(input.text());
        if (range.matches()) {
            int first = Integer.parseInt(range.group(2));
            int last = range.group(3) == null ? first : Integer.parseInt(range.group(3));
            if (1 <= first && first <= last && last <= MAX_PORT) {
                return new PortRange(first, last, range.group(1) == null ? null : Protocol.named(range.group(1)));
            }
        }
        throw input.isNot("a port from 1 to 65535, a rising range such as 8000-8010, or either after tcp/ or udp/");
    }

    PortRange onlyFor(Protocol one) {
        return new PortRange(first, last, one);
    }

    boolean isFor(Protocol other) {
        return other.hasPorts() && (protocol == null || protocol == other);
    }

    /** A single port is a number. */
    @JsonValue
    Object toJson() {
        return first == last && protocol == null ? (Object) first : toString();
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
        return (protocol == null ? "" : protocol + "/") + first + (first == last ? "" : "-" + last);
    }
}
