/** Turns the agents' samples into figures, and the figures of all trials into a verdict. */
@PlainJava
package org.bulkhead.qosprobe.analysis;

import org.bulkhead.runtime.api.PlainJava;
