/** What auditors ask: who held and who used a service. */
@PlainJava
package org.bulkhead.isolation.report;

import org.bulkhead.runtime.api.PlainJava;
