/** JMH benchmarks of the apps' decisions, without a lab. */
package org.bulkhead.microbench;
