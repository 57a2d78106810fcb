package org.bulkhead.isolation.access;

import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.net.api.FiveTuple;

/** A connection that is allowed for what came before it: a message on a control connection, or a DNS answer. */
@RequiredArgsConstructor
public final class RelatedConnection {
    public final FiveTuple connection;
    /** From the client to the service. Exactly one of this and the next is there. */
    public final Optional<FiveTuple> control;

    public final Optional<String> hostname;
}
