package org.bulkhead.isolation.helper;

import com.google.common.net.InetAddresses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lombok.AccessLevel;
import lombok.AllArgsConstructor;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** As much of a SIP message and its session description as says where a call's media go (RFC 3261, RFC 8866). */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
final class SipMessage {
    private static final int MAX_STREAMS = 8;
    private static final Pattern START = Pattern.compile("SIP/2\\.0 \\d{3}|([A-Z]{1,20}) \\S{1,512} SIP/2\\.0");
    private static final Pattern CALL_ID = Pattern.compile("(?im)^(?:Call-ID|i)[ \\t]{0,8}:[ \\t]{0,8}(\\S{1,256})");
    private static final Pattern CONNECTION = Pattern.compile("c=IN IP[46] ([0-9a-fA-F.:]{2,45})");
    private static final Pattern MEDIA = Pattern.compile("m=\\w{1,20} (\\d{1,5})(?:/\\d{1,3})? (?i:RTP/|UDP)");
    private static final Pattern RTCP = Pattern.compile("a=rtcp:(\\d{1,5})");

    /** Where one side receives one stream. Its port is 0 if the stream is refused, or is not over UDP. */
    @AllArgsConstructor
    static final class Media {
        IpAddress address;
        final int port;
        int controlPort;
    }

    final String callId;
    final boolean endsCall;
    /** In the order in which an answer matches them to its offer. */
    final List<Media> media;

    static Optional<SipMessage> parse(String text) {
        String[] parts = text.strip().split("\\r?\\n\\r?\\n", 2);
        Matcher start = START.matcher(parts[0]);
        Matcher callId = CALL_ID.matcher(parts[0]);
        if (!start.lookingAt() || !callId.find()) {
            return Optional.empty();
        }
        boolean ends = "BYE".equals(start.group(1)) || "CANCEL".equals(start.group(1));
        return Optional.of(new SipMessage(callId.group(1), ends, parts.length > 1 ? media(parts[1]) : List.of()));
    }

    private static List<Media> media(String description) {
        List<Media> streams = new ArrayList<>();
        Media session = new Media(null, 0, 0);
        Media current = session;
        for (String line : description.split("\\r?\\n")) {
            Matcher connection = CONNECTION.matcher(line);
            Matcher rtcp = RTCP.matcher(line);
            if (line.startsWith("m=")) {
                Matcher media = MEDIA.matcher(line);
                int port = media.lookingAt() ? Integer.parseInt(media.group(1)) : 0;
                current = new Media(session.address, port, port + 1);
                streams.add(current);
            } else if (connection.lookingAt() && InetAddresses.isInetAddress(connection.group(1))) {
                current.address = IpAddress.valueOf(connection.group(1));
            } else if (rtcp.lookingAt()) {
                current.controlPort = Integer.parseInt(rtcp.group(1));
            }
        }
        return streams.subList(0, Math.min(streams.size(), MAX_STREAMS));
    }
}
