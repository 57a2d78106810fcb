/** The monitoring tasks, and what the sensors report of them. */
@PlainJava
package org.bulkhead.telemetry.sensor;

import org.bulkhead.runtime.api.PlainJava;
