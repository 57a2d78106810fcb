package org.bulkhead.isolation.portal.user;

import java.util.List;
import java.util.Optional;
import lombok.AccessLevel;
import lombok.Builder;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.oidc.api.OidcIdentity;

/** Says that a RADIUS server, an OpenID provider or a guest's pass vouches for a user on one device. */
@Builder(toBuilder = true)
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Login {
    public final String id;
    public final LoginMethod method;
    public final String user;
    public final String displayName;
    public final String binding;
    public final List<String> groups;
    /** Whether an account or the directory had the user when this began. It then ends if they lose that. */
    public final boolean listed;

    public final long since;
    public final long until;
    public final Optional<OidcIdentity> identity;

    /** Lombok adds the rest. */
    public static final class LoginBuilder {
        private String displayName = "";
        private long until = Long.MAX_VALUE;
        private Optional<OidcIdentity> identity = Optional.empty();
    }
}
