/** The topology, the trunks that may be used, the firewalls' ports, and the choice of a route. */
@PlainJava
package org.bulkhead.isolation.routing;

import org.bulkhead.runtime.api.PlainJava;
