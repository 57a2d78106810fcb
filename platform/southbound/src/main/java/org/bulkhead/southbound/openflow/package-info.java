/** Implements the southbound API with ONOS's services and OpenFlow messages. */
package org.bulkhead.southbound.openflow;
