/** The REST API under /onos/fwoffload, for operators and for agents. */
package org.bulkhead.fwoffload.web;
