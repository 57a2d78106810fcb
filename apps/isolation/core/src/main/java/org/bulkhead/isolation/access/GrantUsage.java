package org.bulkhead.isolation.access;

import java.util.HashSet;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;

/** Records a grant's first use on each day, and after each extension. */
@RequiredArgsConstructor
public final class GrantUsage {
    private static final long DAY_MILLIS = 86_400_000;

    private final EngineContext context;
    private final GrantTable grants;
    private final Set<String> usedToday = new HashSet<>();
    private long day;

    public void note(Decision decision, long now) {
        if (now / DAY_MILLIS != day) {
            day = now / DAY_MILLIS;
            usedToday.clear();
        }
        if (decision.basis == Decision.Basis.GRANT && usedToday.add(decision.decidedBy.orElseThrow())) {
            decision.decidedBy.flatMap(grants::find).ifPresent(this::record);
        }
    }

    public void restart(Grant grant) {
        usedToday.remove(grant.id);
    }

    private void record(Grant grant) {
        Actor actor = new Actor(grant.holder().orElse(grant.address.toString()), grant.address.toString());
        context.audit(new AuditEvent(AuditEvent.Stream.USAGE, "use", actor, "used " + grant.service)
                .with("grant", grant.id)
                .with("service", grant.service));
    }
}
