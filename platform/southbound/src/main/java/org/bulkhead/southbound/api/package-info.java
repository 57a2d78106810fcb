/** The apps' interface to the switches: the flow reconciler, the registry of tables and priorities, switch capabilities, counters and meters. */
package org.bulkhead.southbound.api;
