package org.bulkhead.isolation.portal.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import lombok.RequiredArgsConstructor;
import org.bulkhead.oidc.api.OidcSettings;

/** The portal's OpenID provider, without the client's secret. */
@RequiredArgsConstructor
public final class SsoInfo {
    public final boolean configured;

    /** Null unless configured. */
    @JsonUnwrapped
    public final OidcSettings settings;
}
