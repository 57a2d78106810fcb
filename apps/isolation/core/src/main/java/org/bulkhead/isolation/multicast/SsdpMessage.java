package org.bulkhead.isolation.multicast;

import com.google.common.net.InetAddresses;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/** An SSDP search, announcement or answer. Each is about one service, whose description is at a URL. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
final class SsdpMessage implements DiscoveryMessage {
    private static final Pattern START = Pattern.compile("(M-SEARCH|NOTIFY) \\* HTTP/1\\.1\\r?\\n|HTTP/1\\.1 200 ");
    private static final Pattern LOCATION = Pattern.compile("(?im)^(?:SECURE)?LOCATION[^:\\n]{0,16}:(.*)$");
    private static final Pattern URL = Pattern.compile(
            "(?i)\\s*http(s?)://\\[?([0-9.]{7,15}|(?<=\\[)[0-9a-f:]{2,45})]?(?::(\\d{1,5}))?(?:/.*)?\\s*");

    private final byte[] bytes;
    private final boolean isQuery;
    /** None in a goodbye. */
    private final List<Integer> ports;

    /** Empty also if it points to any other host than its sender, since a receiver would connect there. */
    static Optional<DiscoveryMessage> parse(byte[] bytes, Binding sender) {
        String text = new String(bytes, StandardCharsets.ISO_8859_1);
        Matcher start = START.matcher(text);
        if (!start.lookingAt()) {
            return Optional.empty();
        }
        List<Integer> ports = new ArrayList<>();
        for (Matcher location = LOCATION.matcher(text); location.find(); ) {
            Matcher url = URL.matcher(location.group(1));
            if (!url.matches()
                    || !InetAddresses.isInetAddress(url.group(2))
                    || !sender.sources.containsKey(IpAddress.valueOf(url.group(2)))) {
                return Optional.empty();
            }
            ports.add(
                    url.group(3) != null
                            ? Integer.parseInt(url.group(3))
                            : url.group(1).isEmpty() ? 80 : 443);
        }
        return Optional.of(new SsdpMessage(bytes, "M-SEARCH".equals(start.group(1)), ports));
    }

    @Override
    public boolean isQuery() {
        return isQuery;
    }

    @Override
    public byte[] questions() {
        return bytes;
    }

    @Override
    public Optional<byte[]> only(BiPredicate<Protocol, Integer> mayUse) {
        return Optional.of(bytes)
                .filter(any -> ports.isEmpty() || ports.stream().anyMatch(port -> mayUse.test(Protocol.TCP, port)));
    }
}
