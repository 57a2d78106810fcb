package org.bulkhead.isolation.portal.api;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;

/** A device that a RADIUS server has accepted. */
@RequiredArgsConstructor
public final class NetworkLogin {
    /** Never used again, for this or another user. */
    public final String id;

    public final Binding device;
    public final LoginMethod method;
    public final String user;
    /** Without any, those of the user's account or directory entry count. */
    public final List<String> groups;
}
