/** Workarounds for links and switches that ONOS wrongly takes for lost. */
package org.bulkhead.onoscompat.topology;
