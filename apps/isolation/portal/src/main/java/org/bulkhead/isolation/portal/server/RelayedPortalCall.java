package org.bulkhead.isolation.portal.server;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** A browser's API call, as a node passes it to the leader. Its body travels beside it. */
@RequiredArgsConstructor
final class RelayedPortalCall {
    static final String SUBJECT = "portal-call";

    final boolean post;
    final String route;
    final String url;
    final IpAddress peer;
    final String cookie;
    final Map<String, String> headers;

    /** The leader's answer. */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    @RequiredArgsConstructor
    static final class Reply {
        final int status;
        final String type;
        final Optional<String> cookie;
    }
}
