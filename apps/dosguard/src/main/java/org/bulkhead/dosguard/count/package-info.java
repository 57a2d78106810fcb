/** Counts header values and tells new flows from repeats, without allocating. */
@PlainJava
package org.bulkhead.dosguard.count;

import org.bulkhead.runtime.api.PlainJava;
