/** Reviews, compares and proposes policies. The policy itself is in {@code api.policy}. */
@PlainJava
package org.bulkhead.isolation.review;

import org.bulkhead.runtime.api.PlainJava;
