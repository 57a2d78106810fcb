package org.bulkhead.northbound.api;

import org.glassfish.jersey.servlet.ServletContainer;

/** Serves an {@link AgentApplication}. Pax Web unregisters servlets by class, and fails on two of the same. */
public final class AgentServlet extends ServletContainer {
    private static final long serialVersionUID = 1L;
}
