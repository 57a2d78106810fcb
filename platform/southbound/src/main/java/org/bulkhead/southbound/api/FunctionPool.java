package org.bulkhead.southbound.api;

import java.util.Map;
import lombok.RequiredArgsConstructor;

/** The firewalls that share the inspected traffic. fwoffload provides this service, and sizing works without it. Calls may wait. */
public interface FunctionPool {
    @RequiredArgsConstructor
    final class PoolInstance {
        public final boolean alive;
        public final boolean drained;
        /** Whether any device is still assigned to it. */
        public final boolean inUse;
        /** By what its agent reports of a polling loop. */
        public final boolean overloaded;
    }

    /** By name. */
    Map<String, PoolInstance> members();

    /** A drain breaks no connection. */
    void setDrained(String member, boolean drained);
}
