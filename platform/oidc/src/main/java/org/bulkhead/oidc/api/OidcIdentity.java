package org.bulkhead.oidc.api;

import java.util.List;
import lombok.AccessLevel;
import lombok.Builder;
import lombok.RequiredArgsConstructor;

/** A person as the provider last described them. It holds tokens, so it belongs in no reply and no log. */
@Builder(toBuilder = true)
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class OidcIdentity {
    public final String subject;
    public final String name;
    public final String displayName;
    public final List<String> groups;
    /** When the provider last checked their credentials, or 0 if it does not say. */
    public final long authenticated;

    public final boolean secondFactor;
    final String issuer;
    final String idToken;
    final String refreshToken;
}
