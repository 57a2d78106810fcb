package org.bulkhead.lab;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import lombok.RequiredArgsConstructor;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.Link;
import org.onosproject.net.LinkKey;
import org.onosproject.net.link.DefaultLinkDescription;
import org.onosproject.net.link.LinkDescription;
import org.onosproject.net.link.LinkProviderService;

/**
 * Tells ONOS of the links that are discovered and of those that are gone, one report at a time.
 *
 * <p>If a link is reported while ONOS's store is removing it, the store keeps its description but not its provider.
 * Later reports then change nothing, and the link is lost for good.
 */
@RequiredArgsConstructor
final class LinkReports {
    private final LinkProviderService core;
    private final LongSupplier nanos;
    private final Map<LinkKey, Long> expiries = new HashMap<>();

    synchronized void received(LinkDescription link, Duration lifetime) {
        core.linkDetected(link);
        expiries.put(LinkKey.linkKey(link.src(), link.dst()), nanos.getAsLong() + lifetime.toNanos());
    }

    /** Gives a lifetime to a link that has none, because another node received its probe. */
    synchronized void adopt(LinkKey link, Duration lifetime) {
        expiries.putIfAbsent(link, nanos.getAsLong() + lifetime.toNanos());
    }

    synchronized void expire(Predicate<LinkKey> isOurs) {
        long now = nanos.getAsLong();
        expiries.entrySet().removeIf(entry -> {
            LinkKey link = entry.getKey();
            boolean silent = now - entry.getValue() > 0;
            if (silent && isOurs.test(link)) {
                core.linkVanished(new DefaultLinkDescription(link.src(), link.dst(), Link.Type.DIRECT));
            }
            return silent;
        });
    }

    synchronized void lost(ConnectPoint port) {
        core.linksVanished(port);
    }

    synchronized void lost(DeviceId device) {
        core.linksVanished(device);
    }
}
