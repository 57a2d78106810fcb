/** Decides who may reach what. It turns the policy, grants and quarantines into permits, and knows nothing of flows. */
@PlainJava
package org.bulkhead.isolation.access;

import org.bulkhead.runtime.api.PlainJava;
