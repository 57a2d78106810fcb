package org.bulkhead.isolation.portal.api;

import java.util.List;
import lombok.RequiredArgsConstructor;

/** A local account, without its password. */
@RequiredArgsConstructor
public final class AccountInfo {
    public final String name;
    public final String displayName;
    public final List<String> groups;
    public final boolean disabled;
    public final boolean mustChangePassword;
}
