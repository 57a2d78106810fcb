package org.bulkhead.fwoffload.balancer;

import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.Ipv4Fragments;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.PortNumber;

/**
 * Translates the addresses of fragments for the balancer's switch. They must not reach its tracker, and Open vSwitch 3.1 in user
 * space damages a later fragment whose address it changes.
 *
 * <p>Only the tracker knows a connection's backend. So the switch gets a probe, which is the first fragment's headers as a whole
 * packet. It treats that like any packet of the connection, but returns it. The fragments then get the probe's addresses. Nothing
 * need be known of the pools, so the switch's own master does this.
 */
public final class FragmentRelay {
    static final int FRAMES_PER_SECOND = 10_000;

    private static final Set<Frame.Kind> FIRST = EnumSet.of(Frame.Kind.DATA, Frame.Kind.ECHO_REPLY);
    private static final long KEEP_MILLIS = 2_000;
    private static final int MAX_DATAGRAMS = 1_024;
    /** A datagram of 64 kB with the headers of all its fragments. */
    private static final int MAX_HELD_BYTES = 80_000;

    private final Map<Object, Datagram> datagrams = bounded();
    private final Map<Object, Datagram> probed = bounded();
    private final Multiset<ConnectPoint> frames = HashMultiset.create();
    private long second;
    private char serial;

    /** Takes a frame that a balancer has sent to the controller, and returns those to send into that switch's first table. */
    public synchronized List<byte[]> onFrame(ConnectPoint port, Frame frame, long now) {
        boolean first = FIRST.contains(frame.kind());
        if (!first && frame.kind() != Frame.Kind.LATER_FRAGMENT
                || !frame.source().isIp4()) {
            return List.of();
        }
        if (port.port().equals(PortNumber.CONTROLLER)) {
            Datagram datagram = probed.remove(List.of(port.deviceId(), frame.fragmentId()));
            return datagram == null ? List.of() : datagram.onAnswer(frame);
        }
        if (isOverRate(port, now)) {
            return List.of();
        }
        Datagram datagram = datagrams.compute(
                List.of(port, frame.datagram()),
                (key, known) -> known == null || known.isOver(first, now) ? new Datagram(now) : known);
        datagram.hold(frame);
        if (!first) {
            return datagram.release();
        }
        datagram.first = frame;
        probed.put(List.of(port.deviceId(), (int) ++serial), datagram);
        return List.of(Ipv4Fragments.withoutPayload(frame, serial));
    }

    private boolean isOverRate(ConnectPoint port, long now) {
        if (now / 1_000 != second) {
            second = now / 1_000;
            frames.clear();
        }
        return frames.add(port, 1) >= FRAMES_PER_SECOND;
    }

    private static Map<Object, Datagram> bounded() {
        return CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumSize(MAX_DATAGRAMS)
                .<Object, Datagram>build()
                .asMap();
    }

    private static final class Datagram {
        final long began;
        final List<Frame> held = new ArrayList<>();
        int heldBytes;
        Frame first;
        /** The probe as the switch has returned it. */
        Frame answer;

        Datagram(long began) {
            this.began = began;
        }

        /** A sender may use an identification again, for another connection. */
        boolean isOver(boolean nextIsFirst, long now) {
            return nextIsFirst && first != null || now - began > KEEP_MILLIS;
        }

        void hold(Frame fragment) {
            if (heldBytes + fragment.length() <= MAX_HELD_BYTES) {
                held.add(fragment);
                heldBytes += fragment.length();
            }
        }

        /** A full tracker translates nothing. With its own addresses, a fragment would be taken for a probe. */
        List<byte[]> onAnswer(Frame returned) {
            if (!returned.source().equals(first.source())
                    || !returned.destination().equals(first.destination())) {
                answer = returned;
            }
            return release();
        }

        List<byte[]> release() {
            List<byte[]> translated = new ArrayList<>();
            if (answer != null) {
                held.forEach(each ->
                        translated.add(Ipv4Fragments.withAddresses(each, answer.source(), answer.destination())));
                held.clear();
                heldBytes = 0;
            }
            return translated;
        }
    }
}
