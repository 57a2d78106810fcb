/** The OSGi components that start qosprobe and report its health. */
package org.bulkhead.qosprobe;
