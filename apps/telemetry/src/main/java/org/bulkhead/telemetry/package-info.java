/** Connects telemetry to ONOS and to isolation. */
package org.bulkhead.telemetry;
