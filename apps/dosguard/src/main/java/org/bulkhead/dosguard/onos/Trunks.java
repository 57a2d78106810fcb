package org.bulkhead.dosguard.onos;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.Link;
import org.onosproject.net.link.LinkService;

/** The ports between switches. Only link discovery is counted there, since any other rule would hit everyone behind them. */
public final class Trunks {
    /** Links expire in an overloaded controller, which must not turn their ports into edge ports. */
    private static final long MEMORY_MILLIS = 60_000;

    private final LinkService links;
    private final Map<ConnectPoint, Long> lastLinked = new ConcurrentHashMap<>();

    public Trunks(LinkService links) {
        this.links = links;
    }

    public void refresh(long now) {
        for (Link link : links.getLinks()) {
            // A host can forge a link towards its own port, but not the way back.
            if (link.type() != Link.Type.EDGE
                    && !link.src().equals(link.dst())
                    && links.getLink(link.dst(), link.src()) != null) {
                lastLinked.put(link.dst(), now);
            }
        }
        lastLinked.values().removeIf(time -> now - time > MEMORY_MILLIS);
    }

    boolean contains(ConnectPoint port) {
        return lastLinked.containsKey(port);
    }
}
