package org.bulkhead.fwoffload.api;

import java.util.List;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;

/** Pools of backends, on the leader. A change returns when it is stored. */
public interface BalancerService {
    List<NamedPool> pools();

    BackendPool pool(String name);

    List<BackendStatus> backends();

    NamedPool setPool(String name, BackendPool pool, Actor actor);

    /** Cuts its connections. */
    NamedPool removePool(String name, Actor actor);

    BackendStatus setDrained(String pool, String backend, boolean drained, Actor actor);

    /** Returns the backends that the application speaks for. */
    List<BackendStatus> report(BackendReport report, Actor application);

    /** The tokens of backends and of tenants' applications. They open no firewall's routes. */
    AgentTokens applications();
}
