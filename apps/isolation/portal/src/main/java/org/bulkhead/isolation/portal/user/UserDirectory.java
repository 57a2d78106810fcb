package org.bulkhead.isolation.portal.user;

import java.util.Optional;

/** A source of users. Names are canonical. One that cannot answer throws {@code ApiException.unavailable}. */
public interface UserDirectory {
    /** The user, if they exist, are not disabled and have this password. */
    Optional<PortalUser> authenticate(String name, String password);

    /** The user, if they exist and are not disabled. */
    Optional<PortalUser> find(String name);

    /** Whether anybody is in the group, other than this user. */
    boolean hasMembers(String group, Optional<String> besides);
}
