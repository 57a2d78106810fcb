package org.bulkhead.fwoffload.api;

import org.onosproject.event.EventListener;

/** Receives changes to bypasses and firewalls in order, on ONOS's event thread. */
public interface OffloadListener extends EventListener<OffloadEvent> {}
