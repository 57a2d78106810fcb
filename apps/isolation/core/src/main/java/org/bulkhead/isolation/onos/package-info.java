/** Runs the engine in ONOS: its event loop, packet I/O, meters and services. */
package org.bulkhead.isolation.onos;
