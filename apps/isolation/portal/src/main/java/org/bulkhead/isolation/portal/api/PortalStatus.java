package org.bulkhead.isolation.portal.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import lombok.RequiredArgsConstructor;

/** Where the portal listens, how much it holds, and what is wrong with it. */
@RequiredArgsConstructor
public final class PortalStatus {
    public final Optional<String> url;
    /** The open ones, by scheme. */
    public final Map<String, Integer> ports;

    public final PortalProperties settings;
    public final int accounts;
    public final long sessions;
    public final int pendingRequests;
    public final Optional<AccountImport.Progress> importing;
    public final List<String> warnings;
}
