/** The OSGi components that start the users' portal, and the construction of its parts. */
package org.bulkhead.isolation.portal;
