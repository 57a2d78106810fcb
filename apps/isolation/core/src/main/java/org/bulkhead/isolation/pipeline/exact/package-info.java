/** The exact pipeline: flows for each 5-tuple, in table 0. */
@PlainJava
package org.bulkhead.isolation.pipeline.exact;

import org.bulkhead.runtime.api.PlainJava;
