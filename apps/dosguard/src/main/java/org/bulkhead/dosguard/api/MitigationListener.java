package org.bulkhead.dosguard.api;

import org.onosproject.event.EventListener;

/**
 * Receives changes to mitigations in order, on ONOS's event thread. On a cluster it also receives those of the other
 * nodes, except while they cannot reach this one.
 */
public interface MitigationListener extends EventListener<MitigationEvent> {}
