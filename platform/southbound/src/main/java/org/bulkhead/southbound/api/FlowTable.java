package org.bulkhead.southbound.api;

import lombok.RequiredArgsConstructor;

/** The tables that Bulkhead uses. With {@link FlowPriority}, it is the one registry: no app picks a number. */
@RequiredArgsConstructor
public enum FlowTable {
    /** The table that a packet meets first, and the only one that every switch offers. */
    INGRESS(0),
    /** Gets a copy of each tracked packet, and sends the first of a connection to the controller. */
    COPY(1),
    /** Gets a service's packets with their state, and passes the replies. */
    REPLY(2);

    public final int id;
}
