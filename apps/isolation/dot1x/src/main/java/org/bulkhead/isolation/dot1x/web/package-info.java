/** The routes under /onos/isolation/dot1x. */
package org.bulkhead.isolation.dot1x.web;
