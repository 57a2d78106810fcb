package org.bulkhead.isolation.onos;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.routing.FailoverGroup;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.group.Group;
import org.onosproject.net.group.GroupDescription;
import org.onosproject.net.group.GroupService;

/** Has ONOS install the fast-failover groups, and tells which the switches have. Its calls wait for ONOS's storage. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class GroupKeeper {
    /** ONOS polls groups every 10 s. */
    private static final int ROUNDS_BETWEEN_CHECKS = 10;
    /** A cluster drops a request while its switch changes masters, so the first retries come soon. */
    private static final int FIRST_RETRY_ROUNDS = 2;
    /** ONOS forgets a group that a switch refuses, and logs each refusal. */
    private static final int LAST_RETRY_ROUNDS = 300;

    private final GroupService service;
    private final ApplicationId app;
    private final BiConsumer<FailoverGroup, Boolean> listener;
    private final Map<FailoverGroup, Long> nextCheck = new HashMap<>();
    private final Map<FailoverGroup, Long> nextAttempt = new HashMap<>();
    private final Map<FailoverGroup, Integer> retryRounds = new HashMap<>();
    private long round;

    /** For an app that is deactivated. */
    public static void removeAll(GroupService service, DeviceService devices, ApplicationId app) {
        devices.getDevices()
                .forEach(device -> service.getGroups(device.id(), app)
                        .forEach(group -> service.removeGroup(device.id(), group.appCookie(), app)));
    }

    /** Call it about once a second. */
    void update(Set<FailoverGroup> wanted) {
        round++;
        wanted.stream()
                .filter(group -> round >= nextCheck.getOrDefault(group, 0L))
                .forEach(this::check);
    }

    private void check(FailoverGroup group) {
        GroupDescription description = group.describe(app);
        Group stored = service.getGroup(group.device, description.appCookie());
        boolean present = stored != null && stored.state() == Group.GroupState.ADDED;
        if (present) {
            nextCheck.put(group, round + ROUNDS_BETWEEN_CHECKS);
            nextAttempt.remove(group);
            retryRounds.remove(group);
        } else if (stored == null && round >= nextAttempt.getOrDefault(group, 0L)) {
            service.addGroup(description);
            int wait =
                    retryRounds.merge(group, FIRST_RETRY_ROUNDS, (last, any) -> Math.min(2 * last, LAST_RETRY_ROUNDS));
            nextAttempt.put(group, round + wait);
        }
        listener.accept(group, present);
    }
}
