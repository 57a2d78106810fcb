package org.bulkhead.dosguard.onos;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.api.DosguardStatus;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.api.MitigationEvent;
import org.bulkhead.dosguard.api.MitigationListener;
import org.bulkhead.dosguard.api.SenderLoad;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.RecordStore;

/** dosguard's service on a cluster. Each node protects the switches that it is the master of, so answers are merged. */
public final class ClusterDosguardService extends DefaultDosguardService {
    private static final String STATUS = "dosguard-status";
    private static final String SENDERS = "dosguard-senders";
    private static final String MITIGATIONS = "dosguard-mitigations";
    private static final String INCIDENTS = "dosguard-incidents";
    private static final String LIFT = "dosguard-lift";
    private static final String RELOAD = "dosguard-reload";
    private static final String EVENT = "dosguard-event";
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final Comparator<Incident> NEWEST_FIRST = Comparator.comparing(
                    (Incident incident) -> Instant.parse(incident.started))
            .thenComparingLong(incident -> Long.parseLong(incident.id))
            .reversed();

    @RequiredArgsConstructor
    static final class LiftRequest {
        final String id;
        final String name;
        final String from;
    }

    @RequiredArgsConstructor
    static final class RemoteEvent {
        final MitigationEvent.Type type;
        final Incident incident;
    }

    private final IncidentLog incidents;
    private final EventPublisher<MitigationEvent, MitigationListener> listeners;
    private final ClusterRpc rpc;

    public ClusterDosguardService(
            DosguardRuntime runtime,
            IncidentLog incidents,
            EventPublisher<MitigationEvent, MitigationListener> listeners,
            RecordStore store,
            AuditLog audit,
            ClusterRpc rpc) {
        super(runtime, incidents, listeners, store, audit);
        this.incidents = incidents;
        this.listeners = listeners;
        this.rpc = rpc;
    }

    /** Passes an event to the listeners of the other nodes, and waits for them. */
    public static void broadcast(ClusterRpc rpc, MitigationEvent event) {
        rpc.callOthers(EVENT, ClusterMessage.of(new RemoteEvent(event.type(), event.subject())), TIMEOUT);
    }

    /** Answers the other nodes until {@code running} is closed. */
    public void serve(Lifecycle running) {
        running.own(rpc.serve(STATUS, request -> ClusterMessage.of(super.status())));
        running.own(rpc.serve(SENDERS, request -> ClusterMessage.of(super.senders())));
        running.own(rpc.serve(MITIGATIONS, request -> ClusterMessage.of(super.mitigations())));
        running.own(rpc.serve(INCIDENTS, request -> ClusterMessage.of(super.incidents())));
        running.own(rpc.serve(LIFT, request -> {
            LiftRequest lift = request.head(LiftRequest.class);
            return ClusterMessage.of(super.lift(lift.id, new Actor(lift.name, lift.from)));
        }));
        running.own(rpc.serve(RELOAD, request -> {
            reload();
            return ClusterMessage.EMPTY;
        }));
        running.own(rpc.serve(EVENT, request -> {
            RemoteEvent event = request.head(RemoteEvent.class);
            listeners.publish(() -> new MitigationEvent(event.type, event.incident));
            return ClusterMessage.EMPTY;
        }));
    }

    @Override
    public DosguardStatus status() {
        return askOthers(STATUS, DosguardStatus.class).reduce(super.status(), DosguardStatus::merge);
    }

    @Override
    public List<SenderLoad> senders() {
        return withOthers(super.senders(), SENDERS, SenderLoad[].class)
                .sorted(Comparator.comparingDouble(sender -> -sender.load))
                .collect(Collectors.toList());
    }

    @Override
    public List<Incident> mitigations() {
        return withOthers(super.mitigations(), MITIGATIONS, Incident[].class)
                .sorted(NEWEST_FIRST)
                .collect(Collectors.toList());
    }

    @Override
    public List<Incident> incidents() {
        Map<String, Incident> byId = new HashMap<>(incidents.stored());
        // The nodes that are still there replace their own below.
        byId.replaceAll((id, stored) ->
                stored.active ? IncidentLog.interrupted(stored, "its node is gone", Optional.empty()) : stored);
        withOthers(super.incidents(), INCIDENTS, Incident[].class).forEach(incident -> byId.put(incident.id, incident));
        return byId.values().stream()
                .sorted(NEWEST_FIRST)
                .limit(IncidentLog.KEPT)
                .collect(Collectors.toList());
    }

    @Override
    public Incident lift(String id, Actor actor) {
        try {
            return super.lift(id, actor);
        } catch (ApiException notHere) {
            ClusterMessage request = ClusterMessage.of(new LiftRequest(id, actor.name, actor.from));
            return rpc.callOthers(LIFT, request, TIMEOUT).values().stream()
                    .findAny()
                    .orElseThrow(() -> notHere)
                    .head(Incident.class);
        }
    }

    /** Needed because each node's log trims only what it has written since it started. */
    public void trimHistory() {
        incidents.stored().values().stream()
                .sorted(NEWEST_FIRST)
                .skip(IncidentLog.KEPT)
                .forEach(incidents::removeStored);
    }

    /** A node that misses this reads the change from storage within seconds. */
    @Override
    protected void storeChanged() {
        rpc.callOthers(RELOAD, ClusterMessage.EMPTY, TIMEOUT);
    }

    private <T> Stream<T> withOthers(List<T> own, String subject, Class<T[]> type) {
        return Stream.concat(own.stream(), askOthers(subject, type).flatMap(Stream::of));
    }

    private <T> Stream<T> askOthers(String subject, Class<T> type) {
        return rpc.callOthers(subject, ClusterMessage.EMPTY, TIMEOUT).values().stream()
                .map(reply -> reply.head(type));
    }
}
