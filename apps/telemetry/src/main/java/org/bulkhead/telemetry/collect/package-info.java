/** Decodes what switches export: IPFIX, NetFlow v9 and sFlow. */
@PlainJava
package org.bulkhead.telemetry.collect;

import org.bulkhead.runtime.api.PlainJava;
