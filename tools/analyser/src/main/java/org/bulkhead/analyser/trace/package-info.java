/** Reads packet captures and flow logs. {@link TraceReader} is the entry point. */
package org.bulkhead.analyser.trace;
