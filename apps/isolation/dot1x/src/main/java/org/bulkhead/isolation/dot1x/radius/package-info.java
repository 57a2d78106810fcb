/** RADIUS: its packets, a client with failover, and the checks on requests that others send. */
@PlainJava
package org.bulkhead.isolation.dot1x.radius;

import org.bulkhead.runtime.api.PlainJava;
