package org.bulkhead.fwoffload.onos;

import java.util.Map;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.southbound.api.FunctionPool;

/** The pool, as sizing grows and drains it. */
@RequiredArgsConstructor
public final class SizedPool implements FunctionPool {
    private static final Actor SIZING = new Actor("sizing", "the controller");

    private final OffloadService service;

    @Override
    public Map<String, PoolInstance> members() {
        return service.firewalls().stream()
                .collect(Collectors.toMap(
                        each -> each.name,
                        each -> new PoolInstance(
                                each.state == FirewallStatus.State.ALIVE,
                                each.drained,
                                each.devices > 0,
                                FirewallStatus.isOverloaded(each.utilisationPercent))));
    }

    @Override
    public void setDrained(String member, boolean drained) {
        if (drained) {
            service.drain(member, false, SIZING);
        } else {
            service.undrain(member, SIZING);
        }
    }
}
