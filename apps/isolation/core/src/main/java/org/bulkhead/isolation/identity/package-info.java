/** Binds MAC and IP addresses to switch ports, and rejects spoofed frames. */
@PlainJava
package org.bulkhead.isolation.identity;

import org.bulkhead.runtime.api.PlainJava;
