package org.bulkhead.isolation.portal.user;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;

/**
 * Who a user is on one device. A login's groups hold on its own device alone, since a RADIUS server may give one person fewer on a private phone than on the company's laptop.
 */
@RequiredArgsConstructor
public final class DeviceUsers {
    private final UserLookup users;
    private final LoginStore logins;

    /** Empty for one who may no longer sign in there. Never waits. */
    public Optional<PortalUser> on(String name, String binding, long now) {
        List<Login> own = logins.of(name, binding);
        Optional<PortalUser> listed = users.known(name);
        if (own.isEmpty()) {
            return listed;
        }
        if (own.stream().anyMatch(login -> now >= login.until || login.listed && listed.isEmpty())) {
            return Optional.empty();
        }
        List<String> groups = own.stream()
                .flatMap(
                        login -> (login.listed && login.groups.isEmpty() ? listed.get().groups : login.groups).stream())
                .distinct()
                .collect(Collectors.toList());
        Login first = own.get(0);
        return Optional.of(
                new PortalUser(name, first.listed ? listed.get().displayName : first.displayName, groups, first.until));
    }

    /** False only while the directory, on which the answer depends, has said nothing since the start. */
    public boolean isAnswered(String name, String binding) {
        return !needsDirectory(name, binding) || users.isAnswered(name);
    }

    /** Asks the directory now, if it has a say. */
    public void refresh(String name, String binding) {
        if (needsDirectory(name, binding)) {
            users.refresh(name);
        }
    }

    /** A provider or a RADIUS server cannot be asked who is in a group, so only those who are signed in are known. */
    public boolean hasMembers(String group, String besides) {
        return !logins.matching(login -> PortalUser.isMember(login.user)
                        && !login.user.equals(besides)
                        && login.groups.stream().anyMatch(group::equalsIgnoreCase))
                .isEmpty();
    }

    private boolean needsDirectory(String name, String binding) {
        List<Login> own = logins.of(name, binding);
        return own.isEmpty() ? PortalUser.isMember(name) : own.stream().anyMatch(login -> login.listed);
    }
}
