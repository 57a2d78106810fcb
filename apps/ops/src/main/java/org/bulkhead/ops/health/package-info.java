/** Collects each app's health report, for the doctor and for Prometheus. */
package org.bulkhead.ops.health;
