/** Telemetry's REST API. */
package org.bulkhead.telemetry.web;
