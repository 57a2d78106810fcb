/** Makes one count of each flow from all that saw it, and says whose flow it is. */
@PlainJava
package org.bulkhead.telemetry.merge;

import org.bulkhead.runtime.api.PlainJava;
