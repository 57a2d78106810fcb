package org.bulkhead.isolation.portal.user;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;

/**
 * All who may sign in: the local accounts and, for other names, a remote directory.
 *
 * <p>The remote directory's last answers are kept, so that decisions can be made without waiting for it.
 */
@RequiredArgsConstructor
public final class UserLookup {
    /** How long users keep what they have while their directory does not answer. */
    public static final long GRACE_MILLIS = 15 * 60_000;

    /** One failure may be about one entry. After several, the rest of a round would only wait for timeouts. */
    private static final int DOWN_AFTER_FAILURES = 3;

    private final LocalDirectory accounts;
    private final Map<String, Optional<PortalUser>> answers = new ConcurrentHashMap<>();
    private final Map<String, Long> unansweredSince = new HashMap<>();
    private volatile Optional<UserDirectory> remote = Optional.empty();

    public void useRemote(Optional<UserDirectory> directory) {
        remote = directory;
    }

    public int localCount() {
        return accounts.size();
    }

    public boolean isLocal(String name) {
        return accounts.has(name);
    }

    public boolean mustChangePassword(String name) {
        return accounts.hasOneTimePassword(name);
    }

    public Optional<PortalUser> authenticate(String name, String password) {
        Optional<PortalUser> local = accounts.authenticate(name, password);
        if (isLocal(name)) {
            return local;
        }
        // The directory may know the typed name as an alias of one that a local account has.
        Optional<PortalUser> user = remote.flatMap(directory -> directory.authenticate(name, password))
                .filter(found -> !isLocal(found.name));
        user.ifPresent(found -> answers.put(found.name, user));
        return user;
    }

    /** Asks the directory now. */
    public Optional<PortalUser> refresh(String name) {
        if (!isLocal(name)) {
            remote.ifPresent(
                    directory -> answers.put(name, directory.find(name).filter(user -> user.name.equals(name))));
        }
        return known(name);
    }

    /** The same for any name that an operator types. An unknown one is not cached. */
    public Optional<PortalUser> lookUp(String name) {
        boolean asked = answers.containsKey(name);
        Optional<PortalUser> user = refresh(name);
        if (!asked) {
            answers.remove(name, Optional.empty());
        }
        return user;
    }

    /** The user of an account or of the directory who has this name, also as an alias. It asks the directory. */
    public Optional<PortalUser> resolve(String name) {
        if (isLocal(name)) {
            return accounts.find(name);
        }
        Optional<PortalUser> user =
                remote.flatMap(directory -> directory.find(name)).filter(found -> !isLocal(found.name));
        user.ifPresent(found -> answers.put(found.name, user));
        return user;
    }

    /** May ask the directory. */
    public boolean hasMembers(String group, Optional<String> besides) {
        return accounts.hasMembers(group, besides)
                || remote.filter(directory -> directory.hasMembers(group, besides.filter(name -> !isLocal(name))))
                        .isPresent();
    }

    /** False only for a remote user about whom the directory has said nothing since the start. */
    public boolean isAnswered(String name) {
        return isLocal(name) || remote.isEmpty() || answers.containsKey(name);
    }

    /** The user as the directory last described them. Never waits. */
    public Optional<PortalUser> known(String name) {
        return isLocal(name) || remote.isEmpty() ? accounts.find(name) : answers.getOrDefault(name, Optional.empty());
    }

    /** Asks again about these users. One for whom the directory has not answered within the grace period counts as removed. */
    public synchronized void recheck(Set<String> names, long now) {
        unansweredSince.keySet().retainAll(names);
        int failuresInARow = 0;
        for (String name : names) {
            if (isLocal(name) || !PortalUser.isMember(name)) {
                continue;
            }
            if (failuresInARow < DOWN_AFTER_FAILURES && tryRefresh(name)) {
                failuresInARow = 0;
                unansweredSince.remove(name);
            } else {
                failuresInARow++;
                if (now - unansweredSince.computeIfAbsent(name, first -> now) >= GRACE_MILLIS) {
                    answers.put(name, Optional.empty());
                }
            }
        }
    }

    private boolean tryRefresh(String name) {
        try {
            refresh(name);
            return true;
        } catch (ApiException unavailable) {
            return false;
        }
    }
}
