/** Elects the leader, fences its writes, and carries calls between nodes. */
package org.bulkhead.runtime.cluster;
