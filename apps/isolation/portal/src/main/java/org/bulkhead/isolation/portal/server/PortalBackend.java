package org.bulkhead.isolation.portal.server;

import java.net.URI;
import java.util.Optional;

/** Answers the API for a server: the portal itself, or a relay to the node that runs it. */
public interface PortalBackend {
    /** Where the policy says that devices find the portal. */
    Optional<URI> url();

    /** A route is what follows /api/. The URL is the portal's, as this device should use it. */
    void answer(ApiCall call, boolean post, String route, String url);
}
