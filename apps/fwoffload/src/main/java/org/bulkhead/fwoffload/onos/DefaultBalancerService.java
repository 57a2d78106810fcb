package org.bulkhead.fwoffload.onos;

import java.util.List;
import java.util.function.LongFunction;
import lombok.Getter;
import org.bulkhead.fwoffload.api.BackendPool;
import org.bulkhead.fwoffload.api.BackendReport;
import org.bulkhead.fwoffload.api.BackendStatus;
import org.bulkhead.fwoffload.api.BalancerService;
import org.bulkhead.fwoffload.api.NamedPool;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;

/** Runs each request on the balancer's thread, and waits for storage on the caller's. */
public final class DefaultBalancerService implements BalancerService {
    private final DedicatedRuntime runtime;
    private final DedicatedStore storage;
    private final AuditLog audit;

    @Getter
    private final AgentTokens applications;

    public DefaultBalancerService(DedicatedRuntime runtime, DedicatedStore storage, AuditLog audit) {
        this.runtime = runtime;
        this.storage = storage;
        this.audit = audit;
        applications =
                new AgentTokens("fwoffload-applications", storage.applications, audit, System::currentTimeMillis);
    }

    @Override
    public List<NamedPool> pools() {
        return runtime.call(now -> runtime.balancer.pools());
    }

    @Override
    public BackendPool pool(String name) {
        return runtime.call(now -> runtime.balancer.pool(name).pool);
    }

    @Override
    public List<BackendStatus> backends() {
        return runtime.call(now -> runtime.balancer.backends(any -> true, now));
    }

    @Override
    public NamedPool setPool(String name, BackendPool pool, Actor actor) {
        return change(
                now -> runtime.balancer.set(name, pool, now), actor, "set the pool " + name + " at " + pool.address);
    }

    @Override
    public NamedPool removePool(String name, Actor actor) {
        return change(now -> runtime.balancer.remove(name), actor, "removed the pool " + name);
    }

    @Override
    public BackendStatus setDrained(String pool, String backend, boolean drained, Actor actor) {
        return change(
                now -> runtime.balancer.setDrained(pool, backend, drained, now),
                actor,
                (drained ? "drained" : "put back") + " the backend " + backend + " of " + pool);
    }

    @Override
    public List<BackendStatus> report(BackendReport report, Actor application) {
        return runtime.call(now -> runtime.balancer.report(application.name, report, now));
    }

    private <T> T change(LongFunction<T> command, Actor actor, String message) {
        T result = runtime.call(command);
        storage.pools.flush();
        audit.record(AuditEvent.change("pool", actor, message));
        return result;
    }
}
