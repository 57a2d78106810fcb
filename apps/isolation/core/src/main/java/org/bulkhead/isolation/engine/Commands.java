package org.bulkhead.isolation.engine;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.bulkhead.common.Problem;
import org.bulkhead.common.Text;
import org.bulkhead.common.audit.Actor;
import org.bulkhead.common.audit.AuditEvent;
import org.bulkhead.common.json.Addresses;
import org.bulkhead.common.json.Json;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.identity.Registrar;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Grant;
import org.bulkhead.isolation.model.PolicyChange;
import org.bulkhead.isolation.model.PolicyImpact;
import org.bulkhead.isolation.model.Quarantine;
import org.bulkhead.isolation.model.TrunkState;
import org.bulkhead.isolation.policy.Policy;
import org.bulkhead.isolation.policy.PolicyReader;
import org.bulkhead.isolation.policy.Service;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** The changes that people make. Each is in the audit log, and has judged the connections it touches again. */
public final class Commands {
    private static final int MAX_GRANTS = 1_000_000;
    private static final String RULE_HOLDERS = "rule-holders";

    private final Parts parts;
    private final Context context;
    private final Registrar registrar;
    private final Planner planner;
    private final Paths paths;
    private final Provisioner provisioner;
    private final Supplier<String> ids;

    Commands(
            Parts parts,
            Registrar registrar,
            Planner planner,
            Paths paths,
            Provisioner provisioner,
            Supplier<String> ids) {
        this.parts = parts;
        this.context = parts.context;
        this.registrar = registrar;
        this.planner = planner;
        this.paths = paths;
        this.provisioner = provisioner;
        this.ids = ids;
    }

    /** Returns what it did, as a dry run would have told it. */
    public PolicyChange changePolicy(Policy policy, PolicyImpact impact, List<String> warnings, long now) {
        PolicyPlan plan = new PolicyPlan(parts, policy, impact, now);
        PolicyChange change = plan.describe(planner, warnings, now);
        apply(policy, plan, now);
        return change;
    }

    /** A crash may have come between storing a change and storing what followed from it. */
    void recover(long now) {
        Policy policy = context.policy();
        if (!parts.memory.migrations().load().contains(RULE_HOLDERS)) {
            // The rules of a release that knew no holders go to the devices that have their addresses now.
            parts.holders.become(parts.holders.after(Policy.EMPTY, policy), parts.memory.ruleHolders());
            parts.memory.migrations().save(RULE_HOLDERS);
        }
        apply(policy, new PolicyPlan(parts, policy, PolicyImpact.NONE, now), now);
        expireGrants(now);
    }

    private void apply(Policy policy, PolicyPlan plan, long now) {
        context.setPolicy(policy);
        parts.holders.become(plan.holders, parts.memory.ruleHolders());
        parts.fabric.limitTrunksTo(policy.trunks);
        parts.links.acceptListed(now);
        plan.ended.forEach((grant, fate) -> end(grant, "revocation", Actor.SYSTEM, fate, now));
        registrar.applyPolicy(now);
        plan.shortened.values().forEach(grant -> put(grant, "extension", Actor.SYSTEM, "was given a new end", now));
        paths.reconsider(parts.connections.all(), now);
        parts.grants.all().forEach(grant -> provisioner.provide(grant, now));
    }

    public Grant grant(IpAddress address, String service, int seconds, Optional<String> user, Actor actor, long now) {
        return grant(ids.get(), address, service, seconds, user, actor, now);
    }

    public Grant grantOnce(String key, IpAddress address, String service, int seconds, Actor actor, long now) {
        return parts.keys.once(
                actor.name,
                key,
                address,
                service,
                seconds,
                id -> grant(id, address, service, seconds, Optional.empty(), actor, now));
    }

    private Grant grant(
            String id, IpAddress address, String service, int seconds, Optional<String> user, Actor actor, long now) {
        long expires = expiry(seconds, now);
        Service known = context.policy()
                .service(service)
                .orElseThrow(() -> Problem.invalid("service", "no service is named " + Text.quoted(service)));
        Binding device = holderOf(address);
        if (parts.grants.size() >= MAX_GRANTS) {
            throw Problem.conflict("grants: the limit of " + MAX_GRANTS + " is reached");
        }
        Grant grant = new Grant(id, device.id, address, known.name, user, actor.name, now, expires);
        return put(grant, "grant", actor, "was made", now);
    }

    public Grant extend(String id, int seconds, Actor actor, long now) {
        return put(find(id).until(expiry(seconds, now)), "extension", actor, "was given a new end", now);
    }

    public Grant revoke(String id, Actor actor, long now) {
        Grant grant = find(id);
        end(grant, "revocation", actor, "was revoked", now);
        return grant;
    }

    public Binding unbind(String id, Actor actor, long now) {
        Binding binding =
                parts.bindings.find(id).orElseThrow(() -> Problem.notFound("id: no binding is " + Text.quoted(id)));
        parts.bindings.remove(id, now);
        context.audit(
                AuditEvent.change("unbinding", actor, "unbound " + binding.station + " from " + binding.addresses())
                        .with("binding", id));
        return binding;
    }

    public Quarantine quarantine(IpAddress address, String reason, Actor actor, long now) {
        Binding device = holderOf(address);
        Quarantine quarantine = new Quarantine(device.station.mac, address, reason, actor.name, now);
        parts.quarantines.put(quarantine);
        context.audit(AuditEvent.change("quarantine", actor, "quarantined " + address + ", " + device.station)
                .with("binding", device.id)
                .with("reason", reason));
        parts.bindings.withMac(quarantine.mac).forEach(binding -> reconsider(binding.id, now));
        return quarantine;
    }

    public Quarantine release(MacAddress mac, Actor actor) {
        String name = Addresses.format(mac);
        Quarantine ended = parts.quarantines
                .remove(mac)
                .orElseThrow(() -> Problem.notFound("mac: " + name + " is not in quarantine"));
        context.audit(AuditEvent.change("release", actor, "released " + ended.address + ", " + name));
        return ended;
    }

    public TrunkState acceptTrunk(ConnectPoint port, Actor actor, long now) {
        TrunkState accepted = parts.links.accept(port, actor, now);
        paths.rerouteTheBroken(now);
        return accepted;
    }

    public TrunkState forgetTrunk(ConnectPoint port, Actor actor, long now) {
        TrunkState forgotten = parts.links.forget(port, actor);
        paths.rerouteTheBroken(now);
        return forgotten;
    }

    public void clearObservations(Actor actor) {
        parts.observations.clear();
        context.audit(AuditEvent.change("observations", actor, "cleared what audit mode had observed"));
    }

    void expireGrants(long now) {
        parts.grants.expired(now).forEach(grant -> end(grant, "expiry", Actor.SYSTEM, "expired", now));
    }

    void endGrantsOf(String binding, long now) {
        List<Grant> orphans = parts.grants.of(binding);
        orphans.forEach(grant -> end(grant, "revocation", Actor.SYSTEM, "ended with its binding", now));
    }

    private Grant put(Grant grant, String type, Actor actor, String fate, long now) {
        parts.grants.put(grant);
        record(grant, type, actor, fate);
        reconsider(grant.binding, now);
        provisioner.provide(grant, now);
        return grant;
    }

    private void end(Grant grant, String type, Actor actor, String fate, long now) {
        parts.keys.ended(grant, now);
        parts.grants.remove(grant);
        record(grant, type, actor, fate);
        reconsider(grant.binding, now);
    }

    private void record(Grant grant, String type, Actor actor, String fate) {
        AuditEvent event = AuditEvent.change(
                        type, actor, "a grant of " + grant.service + " to " + grant.address + " " + fate)
                .with("grant", grant.id)
                .with("binding", grant.binding)
                .with("address", grant.address)
                .with("service", grant.service)
                .with("expires", Json.time(grant.expires));
        context.audit(grant.user.map(user -> event.with("user", user)).orElse(event));
    }

    private void reconsider(String binding, long now) {
        paths.reconsider(parts.connections.of(binding), now);
    }

    private Grant find(String id) {
        return parts.grants.find(id).orElseThrow(() -> Problem.notFound("id: no grant is " + Text.quoted(id)));
    }

    /** An address alone is never enough, or whichever device took it next would get what was meant for this one. */
    private Binding holderOf(IpAddress address) {
        return parts.bindings
                .holderOf(address)
                .orElseThrow(() -> Problem.invalid(
                        "address",
                        "no device holds " + address + "; it must have sent a packet, or be pinned with its MAC"));
    }

    private static long expiry(int seconds, long now) {
        if (seconds < 1 || seconds > PolicyReader.MAX_SECONDS) {
            throw Problem.invalid("seconds", seconds + " is not from 1 to " + PolicyReader.MAX_SECONDS);
        }
        return now + seconds * 1000L;
    }
}
