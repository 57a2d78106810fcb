/** Restarts a component whose thread has died or is stuck. */
package org.bulkhead.runtime.supervision;
