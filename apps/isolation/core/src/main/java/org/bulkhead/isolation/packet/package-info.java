/** Handles packet-ins: first packets, ARP and neighbour discovery, DHCP, fragments, and the redirect to the portal. */
@PlainJava
package org.bulkhead.isolation.packet;

import org.bulkhead.runtime.api.PlainJava;
