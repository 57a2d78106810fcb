/** The threads and sockets that carry flows from their observers to the history. */
package org.bulkhead.telemetry.onos;
