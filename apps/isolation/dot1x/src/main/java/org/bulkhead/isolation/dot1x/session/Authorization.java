package org.bulkhead.isolation.dot1x.session;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.dot1x.api.Dot1xSession;
import org.bulkhead.isolation.dot1x.radius.RadiusAttribute;
import org.bulkhead.isolation.dot1x.radius.RadiusPacket;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.MacAddress;

/** What a RADIUS packet says about who a device is. */
@RequiredArgsConstructor
final class Authorization {
    static final String NO_NAME =
            "the RADIUS server did not say whom it checked; have it send Class user=NAME, or set trustUserName";

    private static final String USER = "user=";
    private static final String GROUP = "group=";
    private static final long REAUTHENTICATE = 1;

    private final RadiusPacket packet;

    /**
     * A device chooses its own User-Name, and most servers echo it even when they have checked the credentials of another. Only the server writes a Class, and an access point repeats that in its accounting.
     */
    Optional<String> user(boolean trustUserName, Optional<String> claimed) {
        return classes(USER)
                .findFirst()
                .or(() ->
                        packet.text(RadiusAttribute.USER_NAME).or(() -> claimed).filter(any -> trustUserName))
                .filter(name -> !name.isEmpty())
                .map(SafeText::printable);
    }

    List<String> groups() {
        return Stream.concat(classes(GROUP), packet.texts(RadiusAttribute.FILTER_ID))
                .map(SafeText::printable)
                .distinct()
                .sorted()
                .collect(Collectors.toList());
    }

    Optional<MacAddress> callingStation() {
        return packet.text(RadiusAttribute.CALLING_STATION_ID).flatMap(Authorization::mac);
    }

    boolean hasTimeout() {
        return timeout().isPresent();
    }

    /** Session-Timeout ends a session, unless Termination-Action asks for another sign-in then (RFC 3580). */
    Dot1xSession.Dot1xSessionBuilder withTimeout(Dot1xSession.Dot1xSessionBuilder session, long usualCheck, long now) {
        long due = timeout().map(seconds -> now + seconds * 1000).orElse(Long.MAX_VALUE);
        return packet.number(RadiusAttribute.TERMINATION_ACTION).equals(Optional.of(REAUTHENTICATE))
                ? session.nextCheck(Math.min(due, usualCheck)).until(Long.MAX_VALUE)
                : session.nextCheck(usualCheck).until(due);
    }

    /** Vendors separate the digits in many ways. */
    static Optional<MacAddress> mac(String text) {
        return Optional.of(text.replaceAll("[-:.]", ""))
                .filter(digits -> digits.matches("\\p{XDigit}{12}"))
                .map(digits -> MacAddress.valueOf(Long.parseLong(digits, 16)));
    }

    private Optional<Long> timeout() {
        return packet.number(RadiusAttribute.SESSION_TIMEOUT).filter(seconds -> seconds > 0);
    }

    private Stream<String> classes(String prefix) {
        return packet.texts(RadiusAttribute.CLASS)
                .filter(text -> text.startsWith(prefix))
                .map(text -> text.substring(prefix.length()));
    }
}
