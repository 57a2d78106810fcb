/** What all parts of the engine share: the policy, the settings, and the interfaces for output and storage. */
@PlainJava
package org.bulkhead.isolation.context;

import org.bulkhead.runtime.api.PlainJava;
