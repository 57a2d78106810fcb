/** Which sample to take next, and which allocation a chain needs. */
@PlainJava
package org.bulkhead.sizing.plan;

import org.bulkhead.runtime.api.PlainJava;
