package org.bulkhead.qosprobe.api;

import org.onosproject.event.EventListener;

/** Receives the changes to runs and profiles in order, on ONOS's event thread. A change may not be stored yet. */
public interface ProbeListener extends EventListener<ProbeEvent> {}
