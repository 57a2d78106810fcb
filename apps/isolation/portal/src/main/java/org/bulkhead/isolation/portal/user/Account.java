package org.bulkhead.isolation.portal.user;

import java.util.List;
import lombok.AccessLevel;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.portal.api.AccountInfo;

/** A user whose password the portal itself keeps. This is what is stored. */
@EqualsAndHashCode
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Account {
    public final String name;
    public final String displayName;
    public final List<String> groups;
    public final boolean disabled;
    final String hash;

    /** Its password is one that the portal made, and opens nothing until the user has changed it. */
    public final boolean oneTime;

    PortalUser user() {
        return new PortalUser(name, displayName, groups);
    }

    public AccountInfo info() {
        return new AccountInfo(name, displayName, List.copyOf(groups), disabled, oneTime);
    }
}
