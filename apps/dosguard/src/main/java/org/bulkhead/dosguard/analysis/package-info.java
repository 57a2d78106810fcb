/** The probability model for choosing a threshold, its simulation, and the thesis's algorithm as a baseline. */
@PlainJava
package org.bulkhead.dosguard.analysis;

import org.bulkhead.runtime.api.PlainJava;
