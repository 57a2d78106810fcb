/** Which firewalls are alive, and which one each device uses. */
@PlainJava
package org.bulkhead.fwoffload.pool;

import org.bulkhead.runtime.api.PlainJava;
