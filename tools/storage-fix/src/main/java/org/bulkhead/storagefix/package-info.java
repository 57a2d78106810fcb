/** A Java agent for a cluster's storage nodes, which repairs Atomix's snapshots. */
package org.bulkhead.storagefix;
