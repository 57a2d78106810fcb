package org.bulkhead.dosguard.api;

import java.util.List;
import org.bulkhead.northbound.api.Actor;
import org.onosproject.event.ListenerService;

/**
 * dosguard, as REST, the shell and other apps use it. On a cluster, each node answers for all of them.
 *
 * <p>A change returns once it is stored and in the audit log. A refusal is an {@link
 * org.bulkhead.runtime.api.ApiException}. Calls may wait, so none belongs in a packet processor.
 */
public interface DosguardService extends ListenerService<MitigationEvent, MitigationListener> {
    DosguardStatus status();

    /** Highest load first. */
    List<SenderLoad> senders();

    /** The incidents that are still going on, newest first. */
    List<Incident> mitigations();

    /** The latest 1,000, newest first. */
    List<Incident> incidents();

    Incident incident(String id);

    /** Ends a mitigation. A flood that goes on is caught again. */
    Incident lift(String id, Actor actor);

    SenderLimits limits();

    SenderLimits replaceLimits(SenderLimits limits, Actor actor);

    IncidentWebhook webhook();

    IncidentWebhook setWebhook(IncidentWebhook.Target target, Actor actor);

    IncidentWebhook removeWebhook(Actor actor);
}
