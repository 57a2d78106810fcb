package org.bulkhead.isolation.api;

import java.util.List;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;

/** The user who last signed in on a device, with the groups that they had then. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class DeviceOwner {
    public final String user;
    public final List<String> groups;

    public boolean isIn(String group) {
        return group.equals("*") || groups.stream().anyMatch(group::equalsIgnoreCase);
    }
}
