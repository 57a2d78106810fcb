/** The steps of each experiment, written against a testbed that may be real or simulated. */
@PlainJava
package org.bulkhead.qosprobe.experiment;

import org.bulkhead.runtime.api.PlainJava;
