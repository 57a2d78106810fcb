/** The web server that users' browsers reach, with its pages and its API. */
package org.bulkhead.isolation.portal.server;
