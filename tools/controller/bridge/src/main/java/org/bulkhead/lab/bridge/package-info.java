/** Adapts the meter store of ONOS 2.4.0 to the core of 2.5.0, for the lab's controller. */
package org.bulkhead.lab.bridge;
