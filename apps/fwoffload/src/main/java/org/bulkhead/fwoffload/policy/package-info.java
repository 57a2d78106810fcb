/**
 * The policies that choose connections for a bypass. To add one, implement {@code OffloadPolicy} and list it in {@link
 * OffloadPolicies}.
 */
@PlainJava
package org.bulkhead.fwoffload.policy;

import org.bulkhead.runtime.api.PlainJava;
