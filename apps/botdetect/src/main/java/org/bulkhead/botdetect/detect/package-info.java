/** The detectors, and the correlation of what they find. */
@PlainJava
package org.bulkhead.botdetect.detect;

import org.bulkhead.runtime.api.PlainJava;
