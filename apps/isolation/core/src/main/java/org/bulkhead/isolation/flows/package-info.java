/** Keeps the flows that are installed ahead of any packet: those of tracked permits, and those for ARP and neighbour discovery. */
@PlainJava
package org.bulkhead.isolation.flows;

import org.bulkhead.runtime.api.PlainJava;
