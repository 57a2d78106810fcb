/** The interface that turns permits and routes into flows, and the QoS markings that all pipelines use. */
@PlainJava
package org.bulkhead.isolation.pipeline;

import org.bulkhead.runtime.api.PlainJava;
