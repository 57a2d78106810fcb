package org.bulkhead.isolation.helper;

import com.google.common.cache.CacheBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;

/** Follows each phone's calls, and expects their media once both sides have said where they receive. */
@RequiredArgsConstructor
final class SipCalls {
    private static final int MAX_CALLS = 65_536;
    private static final int TARGETS_PER_CALL = 128;
    private static final long MEDIA_MILLIS = 180_000;
    /** The usual lifetime of a registration, and a little more. */
    private static final long REGISTRATION_MILLIS = 3_900_000;
    /** Media may come from other ports than they go to. */
    private static final int USES = 4;

    private final Expectations expectations;
    /** Ends the connections that began under these targets. */
    private final Consumer<Set<FiveTuple>> ender;

    private final Map<List<Object>, Call> calls = newCache();
    /** The addresses and ports that phones have given as their own. */
    private final Map<List<Object>, Call> announced = newCache();

    /** {@code isServer} tells the addresses of the service, which include those of its media gateways. */
    void onMessage(FiveTuple control, boolean fromPhone, SipMessage message, Predicate<IpAddress> isServer, long now) {
        if (fromPhone && control.protocol == Protocol.UDP) {
            // The server calls the phone there, long after a switch has forgotten the exchange.
            expectations.add(control.reverse().fromAnyPort(), control, Integer.MAX_VALUE, now + REGISTRATION_MILLIS);
        }
        List<Object> key = List.of(control.source, message.callId);
        if (message.endsCall) {
            Optional.ofNullable(calls.remove(key)).ifPresent(this::end);
        } else if (!message.media.isEmpty()) {
            Call call = calls.computeIfAbsent(key, any -> new Call(control, isServer));
            if (fromPhone) {
                call.own.forEach(media -> announced.remove(List.of(control.source, media.port), call));
                call.own = message.media;
                call.own.forEach(media -> announced.put(List.of(control.source, media.port), call));
            } else {
                call.far = message.media;
            }
            open(call, now);
        }
    }

    private void open(Call call, long now) {
        IpAddress phone = call.control.source;
        for (int i = 0; i < Math.min(call.own.size(), call.far.size()); i++) {
            SipMessage.Media own = call.own.get(i);
            SipMessage.Media far = call.far.get(i);
            // The server passes on what any caller writes, so the far end must be its own, or a phone that agrees.
            if (own.port != 0
                    && far.port != 0
                    && phone.equals(own.address)
                    && far.address != null
                    && (call.isServer.test(far.address) || announced.containsKey(List.of(far.address, far.port)))) {
                farPorts(call, far).forEach(port -> expect(call, phone, far.address, port, now));
                IntStream.of(own.port, own.controlPort).forEach(port -> expect(call, far.address, phone, port, now));
            }
        }
    }

    /** Of another phone, only the ports that it has named itself. */
    private IntStream farPorts(Call call, SipMessage.Media far) {
        if (call.isServer.test(far.address)) {
            return IntStream.of(far.port, far.controlPort);
        }
        return announced.get(List.of(far.address, far.port)).own.stream()
                .filter(media -> media.port == far.port)
                .flatMapToInt(media -> IntStream.of(media.port, media.controlPort));
    }

    private void expect(Call call, IpAddress from, IpAddress to, int port, long now) {
        FiveTuple target = Expectations.target(Protocol.UDP, from, to, port);
        if (call.targets.size() < TARGETS_PER_CALL) {
            call.targets.add(target);
            expectations.add(target, call.control, USES, now + MEDIA_MILLIS);
        }
    }

    private void end(Call call) {
        call.own.forEach(media -> announced.remove(List.of(call.control.source, media.port), call));
        call.targets.forEach(expectations::remove);
        ender.accept(call.targets);
    }

    private static Map<List<Object>, Call> newCache() {
        return CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumSize(MAX_CALLS)
                .<List<Object>, Call>build()
                .asMap();
    }

    @RequiredArgsConstructor
    private static final class Call {
        final FiveTuple control;
        final Predicate<IpAddress> isServer;
        final Set<FiveTuple> targets = new HashSet<>();
        List<SipMessage.Media> own = List.of();
        List<SipMessage.Media> far = List.of();
    }
}
