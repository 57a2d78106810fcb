package org.bulkhead.isolation.dot1x.radius;

import java.net.InetSocketAddress;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;

/** Where one socket's datagrams go, and the alerts about what came to it. Neither may wait. */
@RequiredArgsConstructor
public final class RadiusOutput {
    final BiConsumer<InetSocketAddress, byte[]> socket;
    private final Consumer<AuditEvent> audit;

    void refuse(InetSocketAddress sender, String what) {
        audit.accept(new AuditEvent(
                AuditEvent.Stream.ALERTS,
                "radius-refused",
                new Actor("unknown", sender.getAddress().getHostAddress()),
                "refused " + what));
    }
}
