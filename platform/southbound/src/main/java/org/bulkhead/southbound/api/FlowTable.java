package org.bulkhead.southbound.api;

import lombok.RequiredArgsConstructor;

/** The tables that Bulkhead uses. With {@link FlowPriority}, it is the one registry: no app picks a number. */
@RequiredArgsConstructor
public enum FlowTable {
    /** The table that a packet meets first, and the only one that every switch offers. */
    INGRESS(0),
    /** Writes the target group of a packet's source into its metadata, and goes on to {@link #REPLY}. */
    SOURCE(1),
    /** Passes a service's replies. */
    REPLY(2),
    /** Writes the target group of a packet's destination into its metadata, and goes on to {@link #REQUEST}. */
    DESTINATION(3),
    /** Passes a device's packets to a service. */
    REQUEST(4),
    /** Gets a copy of each tracked request, and sends the first of a connection to the controller. */
    COPY(5),
    /** On a hypervisor: sends a tenant's frame to its workload. */
    TENANT(6),
    /** On a balancer: writes the port of a tracked packet's backend into its action set, and goes on to {@link #DELIVERY}. */
    BACKEND(7),
    /** On a balancer: keeps the controller's probes from that port. */
    DELIVERY(8);

    public final int id;
}
