/** Workarounds for links, switches and standby roles that ONOS loses. */
package org.bulkhead.onoscompat.topology;
