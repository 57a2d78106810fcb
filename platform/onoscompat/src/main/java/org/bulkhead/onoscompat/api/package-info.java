/** The workarounds for ONOS that other modules call. Each is marked {@link Workaround}, with its versions and its test. */
package org.bulkhead.onoscompat.api;
