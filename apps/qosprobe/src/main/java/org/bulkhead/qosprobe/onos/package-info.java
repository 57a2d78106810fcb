/** Connects runs to ONOS's topology, flows, meters and packet-ins. */
package org.bulkhead.qosprobe.onos;
