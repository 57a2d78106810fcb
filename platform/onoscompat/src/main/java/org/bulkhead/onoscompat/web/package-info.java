/** Workarounds for ONOS's web server. */
package org.bulkhead.onoscompat.web;
