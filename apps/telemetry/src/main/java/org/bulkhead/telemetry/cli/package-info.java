/** Telemetry's shell commands. */
package org.bulkhead.telemetry.cli;
