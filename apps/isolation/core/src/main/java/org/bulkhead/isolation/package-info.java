/** Isolation lets a device reach only the services that it is permitted. This package has its ONOS component. */
package org.bulkhead.isolation;
