package org.bulkhead.isolation.dot1x.radius;

import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** Lets through the requests that a known peer has signed just now, each once, and answers them. */
@RequiredArgsConstructor
public final class RadiusResponder {
    /** How far the peer's clock may be from the controller's (RFC 5176). */
    private static final long WINDOW_MILLIS = 300_000;

    private static final int MAX_REMEMBERED = 100_000;
    private static final byte[] ZEROS = new byte[RadiusPacket.AUTHENTICATOR_BYTES];

    /** Carries a request out, and returns the reply without its signature. */
    public interface Handler {
        RadiusPacket handle(RadiusPacket request, IpAddress sender, long now);
    }

    private final Set<Integer> codes;
    /** The secrets that a sender may have used. */
    private final Function<IpAddress, Stream<String>> secrets;

    private final Handler handler;
    private final RadiusOutput output;

    /** By their authenticators, oldest first. */
    private final Map<ByteBuffer, Answered> answered = new LinkedHashMap<>();

    public void onDatagram(InetSocketAddress sender, byte[] bytes, long now) {
        IpAddress address = IpAddress.valueOf(sender.getAddress());
        RadiusPacket request = RadiusPacket.parse(bytes)
                .filter(packet -> codes.contains(packet.code()))
                .orElse(null);
        Optional<String> secret = secrets.apply(address)
                .filter(each -> request != null && request.isSigned(ZEROS, each))
                .findAny();
        if (secret.isEmpty()) {
            output.refuse(
                    sender,
                    "a RADIUS request: it is malformed or forged, or its sender or its secret is not in the settings");
            return;
        }
        forgetOld(now);
        Answered earlier = answered.get(ByteBuffer.wrap(request.authenticator()));
        if (earlier != null && earlier.sender.equals(sender)) {
            output.socket.accept(sender, earlier.reply); // The first reply was lost.
        } else if (earlier != null) {
            output.refuse(sender, "a replayed RADIUS request");
        } else if (request.number(RadiusAttribute.EVENT_TIMESTAMP)
                .filter(time -> Math.abs(time * 1000 - now) <= WINDOW_MILLIS)
                .isEmpty()) {
            output.refuse(
                    sender,
                    "a RADIUS request whose Event-Timestamp is missing, or over 5 minutes from the controller's clock");
        } else if (answered.size() >= MAX_REMEMBERED) {
            output.refuse(
                    sender, "a RADIUS request: there were " + MAX_REMEMBERED + " in 10 minutes, which is the limit");
        } else {
            RadiusPacket reply = handler.handle(request, address, now);
            request.all(RadiusAttribute.PROXY_STATE).forEach(state -> reply.add(RadiusAttribute.PROXY_STATE, state));
            byte[] signed = reply.sign(request.authenticator(), secret.get());
            answered.put(ByteBuffer.wrap(request.authenticator()), new Answered(sender, signed, now));
            output.socket.accept(sender, signed);
        }
    }

    private void forgetOld(long now) {
        Iterator<Answered> oldest = answered.values().iterator();
        while (oldest.hasNext() && now - oldest.next().time > 2 * WINDOW_MILLIS) {
            oldest.remove();
        }
    }

    @RequiredArgsConstructor
    private static final class Answered {
        final InetSocketAddress sender;
        final byte[] reply;
        final long time;
    }
}
