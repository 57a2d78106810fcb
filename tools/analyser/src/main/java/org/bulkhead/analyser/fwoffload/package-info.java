/** {@code bulkhead fwoffload}: replays a trace under each offload policy and table size, and reports the results. */
package org.bulkhead.analyser.fwoffload;
