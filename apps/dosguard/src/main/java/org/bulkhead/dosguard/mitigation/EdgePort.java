package org.bulkhead.dosguard.mitigation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.net.api.FrameHeaders;
import org.onosproject.net.ConnectPoint;

/** A port that hosts send on, and the devices that are known there. */
public final class EdgePort {
    static final int MAX_DEVICES = 64;
    private static final long DEVICE_MILLIS = 3_600_000;

    public final ConnectPoint point;
    final int id;
    final Sender unknownDevices;
    LimitMatcher[] limits;
    /** Kept by port, because an offender can change its MAC. */
    int offences;

    long lastOffence;

    private final List<Sender> devices = new ArrayList<>(2);

    EdgePort(ConnectPoint point, int id, LimitMatcher[] limits) {
        this.point = point;
        this.id = id;
        this.limits = limits;
        unknownDevices = new Sender(id, this, Sender.UNKNOWN_DEVICES);
    }

    Sender sender(long mac) {
        for (int i = 0; i < devices.size(); i++) {
            if (devices.get(i).mac == mac) {
                return devices.get(i);
            }
        }
        return unknownDevices;
    }

    /** What a flow from this source counts as. */
    double cost(FrameHeaders headers, DosguardSettings settings) {
        for (LimitMatcher limit : limits) {
            if (limit.covers(headers)) {
                return limit.cost(settings);
            }
        }
        return 1;
    }

    List<Sender> devices() {
        return devices;
    }

    Stream<Sender> senders() {
        return Stream.concat(Stream.of(unknownDevices), devices.stream());
    }

    /** A full port gives up only a device that was seen just once, so made-up ones cannot push out those in use. */
    void admit(Sender device, long now) {
        devices.removeIf(known -> known.mitigation == null && now - known.lastSeen > DEVICE_MILLIS);
        if (devices.size() == MAX_DEVICES) {
            devices.stream()
                    .filter(known -> known.mitigation == null && known.activeWindows == 0)
                    .max(Comparator.comparingLong(known -> known.lastSeen))
                    .ifPresent(devices::remove);
        }
        if (devices.size() < MAX_DEVICES) {
            device.lastSeen = now;
            devices.add(device);
        }
    }
}
