/** The operator's REST routes, on ONOS's own port. */
package org.bulkhead.isolation.portal.web;
