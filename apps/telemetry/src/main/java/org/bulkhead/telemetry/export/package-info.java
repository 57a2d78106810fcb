/** Sends flows on, as IPFIX and to Kafka. */
package org.bulkhead.telemetry.export;
