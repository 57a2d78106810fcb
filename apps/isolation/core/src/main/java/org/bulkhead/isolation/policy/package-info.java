/** Reviews, compares and proposes policies. The policy itself is in {@code api.policy}. */
@PlainJava
package org.bulkhead.isolation.policy;

import org.bulkhead.runtime.api.PlainJava;
