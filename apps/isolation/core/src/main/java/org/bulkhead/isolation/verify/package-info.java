/** Follows packets through the flows that the switches report, and checks each delivery against the policy. */
@PlainJava
package org.bulkhead.isolation.verify;

import org.bulkhead.runtime.api.PlainJava;
