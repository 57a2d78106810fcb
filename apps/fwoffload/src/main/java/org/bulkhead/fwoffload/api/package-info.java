/** fwoffload's service, with its events and the values that it takes and returns. */
package org.bulkhead.fwoffload.api;
