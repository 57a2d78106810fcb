package org.bulkhead.isolation.portal.admin;

import java.util.List;
import java.util.Map;
import org.bulkhead.isolation.portal.tls.ServerCertificate;

/** What the operator's service needs of the portal's web server. */
public interface PortalServerControl {
    /** Presents this certificate from the next handshake on. */
    void present(ServerCertificate certificate);

    /** The ports that are open, by scheme. */
    Map<String, Integer> ports();

    /** Why the others are not. */
    List<String> failures();
}
