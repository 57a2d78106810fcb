package org.bulkhead.fwoffload.onos;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.bulkhead.fwoffload.api.OffloadService;
import org.bulkhead.fwoffload.live.Report;
import org.bulkhead.fwoffload.live.Tuples;
import org.bulkhead.fwoffload.live.Views;
import org.bulkhead.fwoffload.table.Settings;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RecordStore;
import org.onosproject.store.service.StorageException;

/** The side of operators and agents. Their input is read, and storage is waited for, on their own threads. */
public final class Administration implements OffloadService {
    private final Plant plant;
    private final Engine engine;
    private final AuditLog audit;
    private final AgentTokens agents;
    private final Consumer<Settings.Policy> policyProperty;

    public Administration(Plant plant, AuditLog audit, Consumer<Settings.Policy> policyProperty) {
        this.plant = plant;
        this.audit = audit;
        this.policyProperty = policyProperty;
        engine = plant.engine;
        agents = new AgentTokens("fwoffload", plant.storage.agents, audit, engine::now);
    }

    @Override
    public JsonNode status() {
        return plant.status();
    }

    @Override
    public JsonNode firewalls(Map<String, String> query) {
        return view(views -> views.firewalls(query));
    }

    @Override
    public JsonNode drain(String firewall, boolean force, Actor actor) {
        setDrained(firewall, true);
        if (force) {
            plant.pool.evacuate(firewall);
        }
        return changed(firewall, "firewall-drain", force ? "drained by force" : "drained", actor);
    }

    @Override
    public JsonNode undrain(String firewall, Actor actor) {
        setDrained(firewall, false);
        return changed(firewall, "firewall-undrain", "put back into service", actor);
    }

    @Override
    public JsonNode devices(Map<String, String> query) {
        return view(views -> views.devices(query));
    }

    @Override
    public JsonNode offloads(Map<String, String> query) {
        return view(views -> views.offloads(query));
    }

    @Override
    public JsonNode connections(Map<String, String> query) {
        return view(views -> views.connections(query));
    }

    @Override
    public JsonNode records(Map<String, String> query) {
        return view(views -> views.records(query));
    }

    @Override
    public JsonNode tables(Map<String, String> query) {
        Set<String> switches = plant.switches();
        return view(views -> views.tables(switches, query));
    }

    @Override
    public JsonNode model() {
        return view(Views::model);
    }

    @Override
    public JsonNode choosePolicy(Input choice, Actor actor) {
        Settings.Policy policy = choice.withFields("policy").field("policy").oneOf(Settings.Policy.class);
        AuditEvent event = AuditEvent.change("offload-policy", actor, "chose the offload policy " + policy)
                .with("policy", policy);
        try {
            policyProperty.accept(policy);
        } catch (StorageException e) {
            audit.record(event.inDoubt());
            throw RecordStore.unconfirmed();
        }
        audit.record(event);
        return Json.object().put("policy", policy.toString());
    }

    @Override
    public JsonNode request(Input input, Actor actor) {
        FiveTuple connection = Tuples.read(input.withFields(Tuples.and()));
        JsonNode record = engine.call((tracker, now) -> tracker.request(connection, now));
        audit.record(alert("offload-request", actor, "asked for a bypass for " + connection));
        return record;
    }

    @Override
    public JsonNode veto(Input input, Actor actor) {
        FiveTuple connection = Tuples.read(input.withFields(Tuples.and("reason")));
        String reason = input.field("reason").optional(Input::text).orElse("");
        JsonNode veto = engine.call((tracker, now) -> tracker.veto(connection, actor.name, reason, now));
        String message = "vetoed a bypass for " + connection + (reason.isEmpty() ? "" : ": " + reason);
        audit.record(alert("offload-veto", actor, message).whenStored(plant.storage.stored()));
        plant.storage.flush();
        return veto;
    }

    @Override
    public JsonNode vetoes(Map<String, String> query) {
        return view(views -> views.vetoes(query));
    }

    @Override
    public AgentTokens agents() {
        return agents;
    }

    @Override
    public JsonNode report(Input input, Actor agent) {
        Report report = new Report(input);
        return engine.call((tracker, now) -> tracker.report(agent.name, report, now));
    }

    private JsonNode view(Function<Views, JsonNode> view) {
        return engine.call((tracker, now) -> view.apply(new Views(tracker, now)));
    }

    private synchronized void setDrained(String firewall, boolean drain) {
        plant.pool.setDrained(firewall, drain);
        plant.storage.setDrained(firewall, drain);
    }

    private JsonNode changed(String firewall, String type, String what, Actor actor) {
        audit.record(AuditEvent.change(type, actor, "had the firewall " + firewall + " " + what)
                .with("firewall", firewall)
                .whenStored(plant.storage.stored()));
        plant.storage.flush();
        return firewalls(Map.of("name", firewall)).get("firewalls").path(0);
    }

    /** Not among the changes, which a busy IDS would push out of the log. */
    private static AuditEvent alert(String type, Actor actor, String message) {
        return new AuditEvent(AuditEvent.Stream.ALERTS, type, actor, message);
    }
}
