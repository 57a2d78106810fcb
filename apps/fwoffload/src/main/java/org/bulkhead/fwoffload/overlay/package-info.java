/** Carries tenants' networks in VXLAN, and moves the tunnelling of heavy flows to the racks' switches. */
@PlainJava
package org.bulkhead.fwoffload.overlay;

import org.bulkhead.runtime.api.PlainJava;
