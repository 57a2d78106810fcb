package org.bulkhead.botdetect.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import lombok.RequiredArgsConstructor;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;

/** Finds orders that an IRC server gives a host, on any port. */
@RequiredArgsConstructor
final class IrcDetector {
    /** A message or a topic that begins with a command's mark and a word for an attack. People's talk about floods has no mark. */
    private static final Pattern ORDER = Pattern.compile(
            "(?im)^:\\S{1,200} (?:PRIVMSG|TOPIC|332(?: \\S{1,200})?) \\S{1,200} :([.!$@#]\\w{0,20}(?:scan|flood|ddos|syn|spread|exploit|keylog|download|execute)[\\w.]{0,20} [^\\r\\n]{1,200})");

    private final Consumer<Evidence> findings;

    void onSegment(IpAddress host, IpAddress server, byte[] payload, long time) {
        if (payload.length > 0 && payload[0] == ':') {
            ORDER.matcher(new String(payload, ISO_8859_1))
                    .results()
                    .findFirst()
                    .ifPresent(order -> findings.accept(new Evidence(
                            host,
                            "irc",
                            Evidence.Signal.CONTROL,
                            Optional.of(server),
                            true,
                            false,
                            time / 1000,
                            "The IRC server " + server + " sent it the order " + SafeText.quoted(order.group(1)) + ".",
                            Evidence.Plot.NONE)));
        }
    }
}
