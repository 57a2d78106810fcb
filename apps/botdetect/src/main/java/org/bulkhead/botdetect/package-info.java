/** Connects botdetect to ONOS, to telemetry and to isolation. */
package org.bulkhead.botdetect;
