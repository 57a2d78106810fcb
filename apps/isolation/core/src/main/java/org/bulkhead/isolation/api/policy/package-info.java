/** The policy: its document as operators write it, and the checked and indexed form that decisions read. */
@PlainJava
package org.bulkhead.isolation.api.policy;

import org.bulkhead.runtime.api.PlainJava;
