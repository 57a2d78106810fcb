/** The REST API under /onos/dosguard. */
package org.bulkhead.dosguard.web;
