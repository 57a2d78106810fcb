package org.bulkhead.isolation.portal.server;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.net.URI;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.api.CertificateSettings;

/** Asks the leader how to serve the portal, and names the certificate chain that this node has already. */
@RequiredArgsConstructor
final class ServerSync {
    static final String SUBJECT = "portal-front";

    final String chain;

    /** It has the certificate and its key only if the node's is out of date. */
    @RequiredArgsConstructor
    static final class Reply {
        final Optional<URI> url;

        @JsonInclude(JsonInclude.Include.NON_ABSENT)
        final Optional<CertificateSettings> certificate;
    }
}
