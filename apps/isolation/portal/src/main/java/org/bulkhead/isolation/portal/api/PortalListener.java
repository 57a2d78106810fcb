package org.bulkhead.isolation.portal.api;

import org.onosproject.event.EventListener;

/** Receives the changes to sessions and requests in order, on ONOS's event thread. A change may not be stored yet. */
public interface PortalListener extends EventListener<PortalEvent> {}
