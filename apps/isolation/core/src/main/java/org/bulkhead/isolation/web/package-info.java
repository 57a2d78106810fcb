/** The routes under /onos/isolation, with the requests and replies that the shell uses too. */
package org.bulkhead.isolation.web;
