/** What the overlay and the balancer share: the state of their switches, and the rules that stay on them. */
@PlainJava
package org.bulkhead.fwoffload.dedicated;

import org.bulkhead.runtime.api.PlainJava;
