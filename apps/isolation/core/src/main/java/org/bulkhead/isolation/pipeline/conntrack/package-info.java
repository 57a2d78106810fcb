/** The conntrack pipeline: flows for each permit, with which the switches track each 5-tuple themselves. */
@PlainJava
package org.bulkhead.isolation.pipeline.conntrack;

import org.bulkhead.runtime.api.PlainJava;
