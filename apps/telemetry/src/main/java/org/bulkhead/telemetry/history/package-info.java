/** The flow history, in SQLite files. */
package org.bulkhead.telemetry.history;
