/** Passes REST requests and shell commands from any node of a cluster to the leader. */
package org.bulkhead.northbound.relay;
