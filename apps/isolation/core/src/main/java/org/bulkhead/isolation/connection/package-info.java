/** Tracks connections, and keeps each one's desired flows in line with its permit and the topology. */
@PlainJava
package org.bulkhead.isolation.connection;

import org.bulkhead.runtime.api.PlainJava;
