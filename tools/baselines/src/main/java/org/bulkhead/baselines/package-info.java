/**
 * What the benchmarks compare Bulkhead with. They write rules through ONOS directly, as the apps that they stand for
 * do.
 */
package org.bulkhead.baselines;
