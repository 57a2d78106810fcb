/** Follows live connections through the firewalls' reports, sFlow samples and the switches' counters. */
@PlainJava
package org.bulkhead.fwoffload.tracking;

import org.bulkhead.runtime.api.PlainJava;
