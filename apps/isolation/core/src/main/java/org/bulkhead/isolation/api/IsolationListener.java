package org.bulkhead.isolation.api;

import org.onosproject.event.EventListener;

/** Receives events about grants, bindings and connections in order, on ONOS's event thread. A change may not be stored yet. */
public interface IsolationListener extends EventListener<IsolationEvent> {}
