package org.bulkhead.isolation.api;

import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Actor;

/** Asks that a user have a service on a device for this long from now. */
@RequiredArgsConstructor
public final class UserGrant {
    public final String user;
    public final String binding;
    public final String service;
    public final int seconds;
    public final Actor actor;
}
