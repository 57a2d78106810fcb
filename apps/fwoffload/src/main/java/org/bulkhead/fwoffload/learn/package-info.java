/** Learns from ended connections which first packets begin an elephant flow. */
@PlainJava
package org.bulkhead.fwoffload.learn;

import org.bulkhead.runtime.api.PlainJava;
