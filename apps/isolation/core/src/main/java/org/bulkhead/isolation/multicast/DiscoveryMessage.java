package org.bulkhead.isolation.multicast;

import java.util.Optional;
import java.util.function.BiPredicate;
import org.bulkhead.net.api.Protocol;

/** A message of mDNS or SSDP, which can be cut down to what one device may know. */
interface DiscoveryMessage {
    boolean isQuery();

    /** The query without what it tells of other devices. */
    byte[] questions();

    /** The announcement with only the services at these ports of its sender. Empty if nothing is left. */
    Optional<byte[]> only(BiPredicate<Protocol, Integer> mayUse);
}
