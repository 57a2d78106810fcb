/** Writes the audit log, and replicates it between nodes. */
package org.bulkhead.northbound.audit;
