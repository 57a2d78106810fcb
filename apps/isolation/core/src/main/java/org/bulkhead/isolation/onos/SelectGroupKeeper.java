package org.bulkhead.isolation.onos;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.routing.SelectGroup;
import org.bulkhead.southbound.api.FlowAction;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.group.GroupDescription;
import org.onosproject.net.group.GroupService;

/** Has ONOS send each select group that its switch lacks or holds otherwise. Its calls wait for ONOS's storage. */
@RequiredArgsConstructor
final class SelectGroupKeeper {
    /** ONOS logs each group that a switch refuses. */
    private static final long REFUSED_MILLIS = 300_000;

    private static final int ATTEMPTS = 5;

    private final GroupService service;
    private final ApplicationId app;
    /** By switch and id. ONOS must know a group, also one that an earlier run made, or it could not remove it. */
    private final Map<List<Object>, Sent> sent = new HashMap<>();

    /** Takes the groups that the switch has reported. Returns whether this one was sent. */
    boolean update(SelectGroup group, Map<Integer, List<List<FlowAction>>> reported, long now) {
        int id = SelectGroup.idOf(group.split);
        Sent last = sent.computeIfAbsent(List.of(group.split.demand.from, id), any -> new Sent());
        last.unanswered = reported.containsKey(id) ? 0 : last.unanswered;
        if (last.time != 0 && group.expected().equals(reported.get(id))
                || last.unanswered >= ATTEMPTS && now - last.time < REFUSED_MILLIS) {
            return false;
        }
        last.unanswered++;
        last.time = now;
        GroupDescription wanted = group.describe(app);
        if (service.getGroup(wanted.deviceId(), wanted.appCookie()) == null) {
            service.addGroup(wanted);
        } else {
            service.setBucketsForGroup(
                    wanted.deviceId(), wanted.appCookie(), wanted.buckets(), wanted.appCookie(), app);
        }
        return true;
    }

    private static final class Sent {
        long time;
        int unanswered;
    }
}
