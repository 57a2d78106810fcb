/** Decides which bypasses get the switches' table space, for the live app and for replay alike. */
@PlainJava
package org.bulkhead.fwoffload.table;

import org.bulkhead.runtime.api.PlainJava;
