package org.bulkhead.isolation.engine;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.GrantTable;
import org.bulkhead.isolation.access.GrantUsage;
import org.bulkhead.isolation.access.IdempotencyKeys;
import org.bulkhead.isolation.access.ObservationTable;
import org.bulkhead.isolation.access.QuarantineTable;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.OperatorGrant;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.api.TrunkState;
import org.bulkhead.isolation.api.UserGrant;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.connection.ConnectionManager;
import org.bulkhead.isolation.connection.ConnectionTable;
import org.bulkhead.isolation.connection.ProactiveInstaller;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.PreinstalledFlows;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.routing.TrunkAdmission;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** The changes that people make. Each goes to the audit log, and re-evaluates the connections that it affects. */
@RequiredArgsConstructor
public final class EngineCommands {
    private static final int MAX_GRANTS = 1_000_000;

    private final EngineContext context;
    private final BindingTable bindings;
    private final GrantTable grants;
    private final IdempotencyKeys keys;
    private final QuarantineTable quarantines;
    private final ObservationTable observations;
    private final TrunkAdmission links;
    private final ConnectionTable table;
    private final ConnectionManager connectionManager;
    private final ProactiveInstaller proactive;
    private final PreinstalledFlows preinstalled;
    private final GrantUsage usage;
    private final Supplier<String> ids;

    public Grant grant(IpAddress address, String service, int seconds, Optional<String> user, Actor actor, long now) {
        OperatorGrant request =
                new OperatorGrant(address, service, seconds, Optional.empty(), Optional.empty(), Optional.empty());
        return grant(ids.get(), request, user, actor, now);
    }

    public Grant grant(OperatorGrant request, Actor actor, long now) {
        Function<String, Grant> make = id -> grant(id, request, Optional.empty(), actor, now);
        return request.key
                .map(key -> keys.once(actor.name, key, request.address, request.service, request.seconds, make))
                .orElseGet(() -> make.apply(ids.get()));
    }

    private Grant grant(String id, OperatorGrant request, Optional<String> user, Actor actor, long now) {
        long expires = expiry(request.seconds, now);
        NetworkService known = context.policy()
                .service(request.service)
                .orElseThrow(() ->
                        ApiException.invalid("service", "no service is named " + SafeText.quoted(request.service)));
        Binding device = holderOf(request.address);
        if (grants.size() >= MAX_GRANTS) {
            throw ApiException.conflict("grants: the limit of " + MAX_GRANTS + " is reached");
        }
        Grant.GrantBuilder grant = Grant.builder()
                .id(id)
                .binding(device.id)
                .address(request.address)
                .service(known.name)
                .user(user)
                .grantedBy(actor.name)
                .created(now)
                .expires(expires);
        if (user.isEmpty()) {
            grant.grantedTo(request.user.or(device::user))
                    .reason(request.reason)
                    .skipsApproval(!known.approvers.isEmpty());
        }
        return put(grant.build(), "grant", actor, "was made", now);
    }

    public Optional<Grant> grantOrExtend(UserGrant wanted, long now) {
        Optional<String> user = Optional.of(wanted.user);
        return grants.of(wanted.binding).stream()
                .filter(grant -> grant.user.equals(user) && grant.service.equals(wanted.service))
                .findAny()
                .map(grant -> extend(grant.id, wanted.seconds, wanted.actor, now))
                .or(() -> bindings.find(wanted.binding)
                        .flatMap(Binding::mainAddress)
                        .filter(any -> context.policy().service(wanted.service).isPresent())
                        .map(address -> grant(address, wanted.service, wanted.seconds, user, wanted.actor, now)));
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
                bindings.find(id).orElseThrow(() -> ApiException.notFound("id: no binding is " + SafeText.quoted(id)));
        bindings.remove(id, now);
        context.audit(
                AuditEvent.change("unbinding", actor, "unbound " + binding.station + " from " + binding.addresses())
                        .with("binding", id));
        return binding;
    }

    public void setOwner(String binding, DeviceOwner owner, long now) {
        bindings.annotate(binding, device -> device.withOwner(Optional.of(owner)), now);
    }

    public Quarantine quarantine(IpAddress address, String reason, boolean reasonShown, Actor actor, long now) {
        Binding device = holderOf(address);
        Quarantine quarantine =
                new Quarantine(device.station.mac, address, reason, actor.name, now, device.user(), reasonShown);
        quarantines.put(quarantine);
        context.audit(AuditEvent.change("quarantine", actor, "quarantined " + address + ", " + device.station)
                .with("binding", device.id)
                .with("reason", reason)
                .withAny("user", device.user()));
        onQuarantineChanged(quarantine.mac, now);
        return quarantine;
    }

    public Quarantine release(MacAddress mac, Actor actor, long now) {
        String name = Addresses.format(mac);
        Quarantine ended = quarantines
                .remove(mac)
                .orElseThrow(() -> ApiException.notFound("mac: " + name + " is not in quarantine"));
        context.audit(AuditEvent.change("release", actor, "released " + ended.address + ", " + name));
        onQuarantineChanged(mac, now);
        return ended;
    }

    public TrunkState acceptTrunk(ConnectPoint port, Actor actor, long now) {
        TrunkState accepted = links.accept(port, actor, now);
        connectionManager.rerouteBroken(now);
        preinstalled.onTopologyChanged();
        return accepted;
    }

    public TrunkState forgetTrunk(ConnectPoint port, Actor actor, long now) {
        TrunkState forgotten = links.forget(port, actor);
        connectionManager.rerouteBroken(now);
        preinstalled.onTopologyChanged();
        return forgotten;
    }

    public void clearObservations(Actor actor) {
        observations.clear();
        context.audit(AuditEvent.change("observations", actor, "cleared what audit mode had observed"));
    }

    void expireGrants(long now) {
        grants.expired(now).forEach(grant -> end(grant, "expiry", Actor.SYSTEM, "expired", now));
    }

    void endGrantsOf(String binding, long now) {
        List<Grant> orphans = grants.of(binding);
        orphans.forEach(grant -> end(grant, "revocation", Actor.SYSTEM, "ended with its binding", now));
    }

    Grant put(Grant grant, String type, Actor actor, String outcome, long now) {
        boolean known = grants.find(grant.id).isPresent();
        grants.put(grant);
        usage.restart(grant);
        context.publish(known ? IsolationEvent.Type.GRANT_UPDATED : IsolationEvent.Type.GRANT_ADDED, () -> grant);
        record(grant, type, actor, outcome);
        reconsider(grant, now);
        proactive.install(grant, now);
        return grant;
    }

    void end(Grant grant, String type, Actor actor, String outcome, long now) {
        keys.ended(grant, now);
        grants.remove(grant);
        context.publish(IsolationEvent.Type.GRANT_REMOVED, () -> grant);
        record(grant, type, actor, outcome);
        reconsider(grant, now);
    }

    private void record(Grant grant, String type, Actor actor, String outcome) {
        boolean skips = grant.skipsApproval && type.equals("grant");
        String message = "a grant of " + grant.service + " to " + grant.address + " " + outcome
                + (skips ? ", without approval" : "");
        context.audit(AuditEvent.change(type, actor, message)
                .with("grant", grant.id)
                .with("binding", grant.binding)
                .with("address", grant.address)
                .with("service", grant.service)
                .with("expires", Json.time(grant.expires))
                .withAny("user", grant.holder())
                .withAny("reason", grant.reason)
                .withAny("approval", Optional.of("skipped").filter(any -> grant.skipsApproval)));
    }

    private void reconsider(Grant changed, long now) {
        connectionManager.reconsider(table.of(changed.binding), now);
        preinstalled.onGrantChanged(changed, now);
    }

    private void onQuarantineChanged(MacAddress mac, long now) {
        for (Binding device : bindings.withMac(mac)) {
            connectionManager.reconsider(
                    context.policy().routerAt(device.station).isPresent() ? table.all() : table.of(device.id), now);
            preinstalled.onBindingChanged(device.id, now);
        }
    }

    private Grant find(String id) {
        return grants.find(id).orElseThrow(() -> ApiException.notFound("id: no grant is " + SafeText.quoted(id)));
    }

    /** An address alone is never enough, or whichever device took it next would get what was meant for this one. */
    private Binding holderOf(IpAddress address) {
        return bindings.holderOf(address)
                .orElseThrow(() -> ApiException.invalid(
                        "address",
                        "no device holds " + address + "; it must have sent a packet, or be pinned with its MAC"));
    }

    private static long expiry(int seconds, long now) {
        if (seconds < 1 || seconds > Grant.MAX_SECONDS) {
            throw ApiException.invalid("seconds", seconds + " is not from 1 to " + Grant.MAX_SECONDS);
        }
        return now + seconds * 1000L;
    }
}
