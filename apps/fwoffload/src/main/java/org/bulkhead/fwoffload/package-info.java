/** fwoffload steers inspected services through firewalls, and moves large connections onto the switches. */
package org.bulkhead.fwoffload;
