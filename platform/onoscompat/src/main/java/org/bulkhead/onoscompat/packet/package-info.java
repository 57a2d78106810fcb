/** Workarounds for ONOS's handling of packet-ins. */
package org.bulkhead.onoscompat.packet;
