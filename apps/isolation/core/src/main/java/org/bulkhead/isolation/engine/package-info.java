/** Builds the engine from the other packages, and is its entry point for events, commands and queries. */
@PlainJava
package org.bulkhead.isolation.engine;

import org.bulkhead.runtime.api.PlainJava;
