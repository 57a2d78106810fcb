package org.bulkhead.isolation.onos;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import lombok.AllArgsConstructor;
import lombok.Getter;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.BlockedAttempt;
import org.bulkhead.isolation.api.ConnectionTrace;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.FrameObservation;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.IsolationListener;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.IsolationStatus;
import org.bulkhead.isolation.api.LiveConnection;
import org.bulkhead.isolation.api.Observation;
import org.bulkhead.isolation.api.OperatorGrant;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.api.PolicyHistory;
import org.bulkhead.isolation.api.PolicyParticipant;
import org.bulkhead.isolation.api.PortAccess;
import org.bulkhead.isolation.api.PortAccessListener;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.api.TrunkState;
import org.bulkhead.isolation.api.UserGrant;
import org.bulkhead.isolation.api.Verification;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.engine.EngineQueries;
import org.bulkhead.isolation.review.PolicyDiff;
import org.bulkhead.isolation.review.PolicyTestRunner;
import org.bulkhead.isolation.review.PolicyWarnings;
import org.bulkhead.isolation.storage.IsolationStore;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.EventPublisher;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Takes callers' requests to the engine, and does the slow parts, such as waiting for storage, on their threads. */
@AllArgsConstructor
final class DefaultIsolationService implements IsolationService {
    private static final long FLOWS_WAIT_MILLIS = 500;

    /** Packets wait while the engine makes these. */
    private static final int GRANTS_AT_ONCE = 20;

    private final EngineLoop loop;
    private final IsolationStore storage;
    private final AuditLog audit;
    private final Supplier<List<String>> warnings;
    private final FlowTableVerifier verifier;
    private final EventPublisher<IsolationEvent, IsolationListener> events;
    private final FlowAdoption adoption;

    private final AtomicReference<PolicyParticipant> portal = new AtomicReference<>();
    private volatile Policy policy;

    @Getter(lazy = true)
    private final DefaultDeviceInventory inventory = new DefaultDeviceInventory(storage, audit, this);

    @Override
    public Policy policy() {
        return policy;
    }

    @Override
    public synchronized PolicyChangeResult changePolicy(UnaryOperator<Policy> edit, Actor actor) {
        Policy after = edit.apply(policy);
        PolicyTestRunner.run(after);

        adoption.finishNow();
        PolicyParticipant participant = portal.get();
        List<String> review = review(after, participant);
        Function<PortalImpact, PolicyChangeResult> apply = impact -> apply(after, impact, review, actor);
        return participant == null ? apply.apply(PortalImpact.NONE) : participant.change(after, apply);
    }

    private PolicyChangeResult apply(Policy after, PortalImpact impact, List<String> review, Actor actor) {
        Policy before = policy;
        String summary = PolicyDiff.between(before, after);
        AuditEvent event = AuditEvent.change("policy", actor, "changed the policy: " + summary)
                .with("before", before.etag)
                .with("after", after.etag);
        try {
            storage.savePolicy(after);
        } catch (ApiException e) {
            audit.record(event.inDoubt());
            throw e;
        }
        audit.record(event);
        storage.revisions.record(after, actor, summary, System.currentTimeMillis());
        inventory().forgetConfirmed(after);
        return change((engine, now) -> {
            policy = after;
            return engine.policyApplier.change(after, impact, review, now);
        });
    }

    @Override
    public PolicyChangeResult dryRun(Policy candidate) {
        PolicyTestRunner.run(candidate);

        PolicyParticipant participant = portal.get();
        List<String> review = review(candidate, participant);
        PortalImpact impact = participant == null ? PortalImpact.NONE : participant.impactOf(candidate);
        return loop.call((engine, now) -> engine.policyApplier.dryRun(candidate, impact, review, now));
    }

    @Override
    public PolicyHistory history() {
        return storage.revisions;
    }

    @Override
    public AutoCloseable participate(PolicyParticipant participant) {
        portal.set(participant);
        return () -> portal.compareAndSet(participant, null);
    }

    @Override
    public Grant grant(IpAddress address, String service, int seconds, Optional<String> user, Actor actor) {
        return grantOrUndo((engine, now) -> engine.commands.grant(address, service, seconds, user, actor, now));
    }

    @Override
    public Grant grant(OperatorGrant request, Actor actor) {
        EngineLoop.Call<Grant> command = (engine, now) -> engine.commands.grant(request, actor, now);
        return request.key.isPresent() ? awaitFlows(change(command)) : grantOrUndo(command);
    }

    @Override
    public List<Grant> grantAll(List<UserGrant> wanted) {
        List<Grant> made = new ArrayList<>();
        for (List<UserGrant> some : Lists.partition(wanted, GRANTS_AT_ONCE)) {
            made.addAll(loop.call((engine, now) -> some.stream()
                    .flatMap(each -> engine.commands.grantOrExtend(each, now).stream())
                    .collect(Collectors.toList())));
        }
        if (!made.isEmpty()) {
            settle();
            awaitFlows(Iterables.getLast(made));
        }
        return made;
    }

    @Override
    public Grant extend(String id, int seconds, Actor actor) {
        return change((engine, now) -> engine.commands.extend(id, seconds, actor, now));
    }

    @Override
    public Grant revoke(String id, Actor actor) {
        return change((engine, now) -> engine.commands.revoke(id, actor, now));
    }

    @Override
    public List<Grant> grants() {
        return ask(EngineQueries::grants);
    }

    @Override
    public Optional<Grant> findGrant(String id) {
        return ask(queries -> queries.findGrant(id));
    }

    @Override
    public List<Grant> grantsOf(String binding) {
        return ask(queries -> queries.grantsOf(binding));
    }

    @Override
    public List<Binding> bindings() {
        return ask(EngineQueries::bindings);
    }

    @Override
    public Optional<Binding> findBinding(String id) {
        return ask(queries -> queries.findBinding(id));
    }

    @Override
    public Optional<Binding> holderOf(IpAddress address) {
        return ask(queries -> queries.holderOf(address));
    }

    @Override
    public void setOwner(String binding, DeviceOwner owner) {
        loop.post((engine, now) -> engine.commands.setOwner(binding, owner, now));
    }

    @Override
    public PortAccess attach(PortAccessListener listener) {
        return new EnginePortAccess(loop, listener);
    }

    @Override
    public Binding unbind(String id, Actor actor) {
        return change((engine, now) -> engine.commands.unbind(id, actor, now));
    }

    @Override
    public List<LiveConnection> connections() {
        return ask(EngineQueries::connections);
    }

    @Override
    public List<LiveConnection> connectionsOf(String binding) {
        return ask(queries -> queries.connectionsOf(binding));
    }

    @Override
    public List<BlockedAttempt> blockedAttemptsOf(String binding) {
        return ask(queries -> queries.blockedAttemptsOf(binding));
    }

    @Override
    public ConnectionTrace trace(FiveTuple connection) {
        return loop.call((engine, now) -> engine.queries.trace(connection, now));
    }

    @Override
    public Verification verify() {
        return verifier.verify();
    }

    @Override
    public Quarantine quarantine(IpAddress address, String reason, boolean reasonShown, Actor actor) {
        return change((engine, now) -> engine.commands.quarantine(address, reason, reasonShown, actor, now));
    }

    @Override
    public Quarantine release(MacAddress mac, Actor actor) {
        return change((engine, now) -> engine.commands.release(mac, actor, now));
    }

    @Override
    public List<Quarantine> quarantines() {
        return ask(EngineQueries::quarantines);
    }

    @Override
    public List<TrunkState> trunks() {
        return ask(EngineQueries::trunks);
    }

    @Override
    public TrunkState acceptTrunk(ConnectPoint port, Actor actor) {
        return change((engine, now) -> engine.commands.acceptTrunk(port, actor, now));
    }

    @Override
    public TrunkState forgetTrunk(ConnectPoint port, Actor actor) {
        return change((engine, now) -> engine.commands.forgetTrunk(port, actor, now));
    }

    @Override
    public List<Observation> observations() {
        return ask(EngineQueries::observations);
    }

    @Override
    public List<FrameObservation> frameObservations() {
        return ask(EngineQueries::frameObservations);
    }

    @Override
    public void clearObservations(Actor actor) {
        change((engine, now) -> {
            engine.commands.clearObservations(actor);
            return null;
        });
    }

    @Override
    public void addListener(IsolationListener listener) {
        events.addListener(listener);
    }

    @Override
    public void removeListener(IsolationListener listener) {
        events.removeListener(listener);
    }

    @Override
    public IsolationStatus status() {
        List<String> outside = warnings.get();
        return loop.call((engine, now) -> engine.queries.status(loop.shed(), outside, now));
    }

    private List<String> review(Policy candidate, PolicyParticipant participant) {
        return PolicyWarnings.of(policy, candidate, Optional.ofNullable(participant), this::grants);
    }

    private Grant grantOrUndo(EngineLoop.Call<Grant> command) {
        Grant grant = loop.call(command);
        try {
            settle();
            return awaitFlows(grant);
        } catch (ApiException e) {
            // The caller is told that it failed, so it must not stay in force.
            loop.call((engine, now) ->
                    engine.queries.findGrant(grant.id).map(made -> engine.commands.revoke(made.id, Actor.SYSTEM, now)));
            throw e;
        }
    }

    /** A connection that outran its grant's flows would get exact ones, and so depend on the controller. */
    private Grant awaitFlows(Grant grant) {
        loop.await((engine, now) -> engine.queries.settlementOf(grant), FLOWS_WAIT_MILLIS);
        return grant;
    }

    private <T> T ask(Function<EngineQueries, T> query) {
        return loop.call((engine, now) -> query.apply(engine.queries));
    }

    private <T> T change(EngineLoop.Call<T> command) {
        adoption.finishNow();
        T result = loop.call(command);
        settle();
        return result;
    }

    private void settle() {
        storage.flush();
        audit.flush();
    }
}
