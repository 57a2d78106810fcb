/** The lab's providers for devices, links, hosts, flows, meters and packets. They behave as stock ONOS's do. */
package org.bulkhead.lab;
