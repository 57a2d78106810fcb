package org.bulkhead.fwoffload.onos;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.BypassTableUse;
import org.bulkhead.fwoffload.api.FirewallAssignment;
import org.bulkhead.fwoffload.api.FirewallReport;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.fwoffload.api.InspectedConnection;
import org.bulkhead.fwoffload.api.ModelQuality;
import org.bulkhead.fwoffload.api.OffloadEvent;
import org.bulkhead.fwoffload.api.OffloadListener;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.fwoffload.api.OffloadStatus;
import org.bulkhead.fwoffload.api.Veto;
import org.bulkhead.fwoffload.tracking.TrackerQueries;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.RecordStore;
import org.onosproject.store.service.StorageException;

/** fwoffload's service. It waits for storage on the caller's thread, so that the tracker's never does. */
@RequiredArgsConstructor
public final class DefaultOffloadService implements OffloadService {
    private final OffloadRuntime runtime;
    private final TrackerLoop loop;
    private final EndedConnections ended;
    private final OffloadStore storage;
    private final EventPublisher<OffloadEvent, OffloadListener> listeners;
    private final AuditLog audit;

    @Getter
    private final AgentTokens agents;

    private final Consumer<OffloadSettings.Policy> policyProperty;

    @Override
    public void addListener(OffloadListener listener) {
        listeners.addListener(listener);
    }

    @Override
    public void removeListener(OffloadListener listener) {
        listeners.removeListener(listener);
    }

    @Override
    public OffloadStatus status() {
        return runtime.status();
    }

    @Override
    public List<FirewallStatus> firewalls() {
        return loop.query(TrackerQueries::firewalls);
    }

    @Override
    public FirewallStatus drain(String firewall, boolean force, Actor actor) {
        runtime.setDrained(firewall, true, force);
        return confirm(firewall, "firewall-drain", force ? "drained by force" : "drained", actor);
    }

    @Override
    public FirewallStatus undrain(String firewall, Actor actor) {
        runtime.setDrained(firewall, false, false);
        return confirm(firewall, "firewall-undrain", "put back into service", actor);
    }

    @Override
    public List<FirewallAssignment> devices() {
        return loop.query(TrackerQueries::devices);
    }

    @Override
    public List<InspectedConnection> offloads() {
        return loop.query(TrackerQueries::offloads);
    }

    @Override
    public List<InspectedConnection> connections() {
        return loop.query(TrackerQueries::connections);
    }

    @Override
    public Stream<InspectedConnection> records() {
        return ended.list();
    }

    @Override
    public List<BypassTableUse> tables() {
        return runtime.tables();
    }

    @Override
    public ModelQuality model() {
        return loop.query(TrackerQueries::model);
    }

    @Override
    public void setPolicy(OffloadSettings.Policy policy, Actor actor) {
        AuditEvent event = AuditEvent.change("offload-policy", actor, "chose the offload policy " + policy)
                .with("policy", policy);
        try {
            policyProperty.accept(policy);
        } catch (StorageException e) {
            audit.record(event.inDoubt());
            throw RecordStore.unconfirmed();
        }
        audit.record(event);
    }

    @Override
    public InspectedConnection request(FiveTuple connection, Actor actor) {
        InspectedConnection requested = loop.call((tracker, now) -> tracker.request(connection, now));
        audit.record(alert("offload-request", actor, "asked for a bypass for " + connection));
        return requested;
    }

    @Override
    public Veto veto(FiveTuple connection, String reason, Actor actor) {
        Veto veto = loop.call((tracker, now) -> tracker.veto(connection, actor.name, reason, now));
        String message = "vetoed a bypass for " + connection + (reason.isEmpty() ? "" : ": " + reason);
        audit.record(alert("offload-veto", actor, message).whenStored(storage.stored()));
        storage.flush();
        return veto;
    }

    @Override
    public List<Veto> vetoes() {
        return loop.query(TrackerQueries::vetoes);
    }

    @Override
    public FirewallReport.Reply report(FirewallReport report, Actor agent) {
        return loop.call((tracker, now) -> tracker.report(agent.name, report, now));
    }

    private FirewallStatus confirm(String firewall, String type, String what, Actor actor) {
        audit.record(AuditEvent.change(type, actor, "had the firewall " + firewall + " " + what)
                .with("firewall", firewall)
                .whenStored(storage.stored()));
        storage.flush();
        return firewalls().stream()
                .filter(each -> each.name.equals(firewall))
                .findFirst()
                .orElseThrow(() ->
                        ApiException.notFound("name: the firewall " + firewall + " has left the wiring meanwhile"));
    }

    /** Not among the changes, which a busy IDS would push out of the log. */
    private static AuditEvent alert(String type, Actor actor, String message) {
        return new AuditEvent(AuditEvent.Stream.ALERTS, type, actor, message);
    }
}
