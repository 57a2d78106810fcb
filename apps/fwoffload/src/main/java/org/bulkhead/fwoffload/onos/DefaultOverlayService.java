package org.bulkhead.fwoffload.onos;

import java.util.List;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.FlowHint;
import org.bulkhead.fwoffload.api.HintStatus;
import org.bulkhead.fwoffload.api.OverlayFlow;
import org.bulkhead.fwoffload.api.OverlayMap;
import org.bulkhead.fwoffload.api.OverlayService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
import org.onosproject.net.ConnectPoint;

/** Stores a map before it takes effect, and runs each request on the overlay's thread. */
@RequiredArgsConstructor
public final class DefaultOverlayService implements OverlayService {
    private final DedicatedRuntime runtime;
    private final DedicatedStore storage;
    private final AuditLog audit;

    @Override
    public OverlayMap map() {
        return runtime.call(now -> runtime.overlay.map());
    }

    @Override
    public synchronized OverlayMap setMap(OverlayMap map, Actor actor) {
        return replace(map, actor, "set the overlay's map, with " + map.tenants.size() + " tenants");
    }

    @Override
    public synchronized OverlayMap.Workload move(String tenant, String workload, ConnectPoint port, Actor actor) {
        OverlayMap next = Json.decode(Json.encode(map()), OverlayMap.class);
        OverlayMap.Workload moved = next.tenants.stream()
                .filter(each -> each.name.equals(tenant))
                .flatMap(each -> each.workloads.stream())
                .filter(each -> each.name.equals(workload))
                .findFirst()
                .orElseThrow(() -> ApiException.notFound(
                        "workload: there is no " + SafeText.quoted(workload) + " of " + SafeText.quoted(tenant)));
        moved.port = port;
        next.validate(UserInput.of(Json.object()));
        replace(next, actor, "moved the workload " + workload + " of " + tenant + " to " + port);
        return moved;
    }

    @Override
    public List<OverlayFlow> flows() {
        return runtime.call(now -> runtime.overlay.flows());
    }

    @Override
    public List<HintStatus> hints() {
        return runtime.call(now -> runtime.overlay.hints());
    }

    @Override
    public HintStatus hint(FlowHint hint, Actor application) {
        HintStatus added = runtime.call(now -> runtime.overlay.hint(hint, application.name, now));
        storage.hints.flush();
        return added;
    }

    private OverlayMap replace(OverlayMap map, Actor actor, String message) {
        storage.saveMap(map);
        audit.record(AuditEvent.change("overlay", actor, message));
        return runtime.call(now -> {
            runtime.overlay.setMap(map, now);
            return map;
        });
    }
}
