/** Runs the detectors on each packet-in, and turns what they find into mitigations and their rules. */
@PlainJava
package org.bulkhead.dosguard.mitigation;

import org.bulkhead.runtime.api.PlainJava;
