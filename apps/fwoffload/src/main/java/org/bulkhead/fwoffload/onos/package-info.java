/** Runs the pool and the tracker in ONOS: isolation, switches, the sFlow port and storage. */
package org.bulkhead.fwoffload.onos;
