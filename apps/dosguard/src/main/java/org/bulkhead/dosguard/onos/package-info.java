/** Runs the engine in ONOS: packet-ins, rules, meters, storage and the cluster. */
package org.bulkhead.dosguard.onos;
