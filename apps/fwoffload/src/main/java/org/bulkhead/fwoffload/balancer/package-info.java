/** Spreads a service's connections over its backends, in a switch that pins each to its own. */
@PlainJava
package org.bulkhead.fwoffload.balancer;

import org.bulkhead.runtime.api.PlainJava;
