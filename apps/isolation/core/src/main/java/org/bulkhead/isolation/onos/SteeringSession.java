package org.bulkhead.isolation.onos;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.ObjLongConsumer;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.FirewallSelector;
import org.bulkhead.isolation.api.SteeringHandle;
import org.bulkhead.isolation.connection.BypassManager;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.runtime.api.ApiException;

/** Takes one steering app's calls to the engine's thread. */
final class SteeringSession implements SteeringHandle {
    private final EngineLoop loop;
    private final FirewallSelector selector;
    private final BooleanSupplier keepsFlows;

    SteeringSession(EngineLoop loop, FirewallSelector selector, BooleanSupplier keepsFlows) {
        this.keepsFlows = keepsFlows;
        this.loop = loop;
        this.selector = selector;
        loop.call((engine, now) -> {
            engine.bypasses.attach(selector);
            return null;
        });
    }

    @Override
    public void setFirewalls(Set<Firewall> firewalls) {
        Set<Firewall> copy = Set.copyOf(firewalls);
        post((bypasses, now, result) -> bypasses.setFirewalls(copy, now));
    }

    @Override
    public void reconsider() {
        post((bypasses, now, result) -> bypasses.reconsider(now));
    }

    @Override
    public CompletableFuture<Bypass> planBypass(FiveTuple connection) {
        return post((bypasses, now, result) -> result.complete(bypasses.plan(connection, now)));
    }

    @Override
    public CompletableFuture<Bypass> bypass(FiveTuple connection) {
        return post((bypasses, now, result) ->
                bypasses.bypass(connection, result::complete, result::completeExceptionally, now));
    }

    @Override
    public void endBypass(FiveTuple connection) {
        post((bypasses, now, result) -> bypasses.endBypass(connection));
    }

    @Override
    public void handOver() {
        end(BypassManager::handOver);
    }

    @Override
    public void close() {
        end(keepsFlows.getAsBoolean() ? BypassManager::handOver : BypassManager::detach);
    }

    private void end(ObjLongConsumer<BypassManager> way) {
        loop.call((engine, now) -> {
            if (engine.bypasses.isAttached(selector)) {
                way.accept(engine.bypasses, now);
            }
            return null;
        });
    }

    private CompletableFuture<Bypass> post(Request request) {
        CompletableFuture<Bypass> result = new CompletableFuture<>();
        loop.post((engine, now) -> {
            try {
                if (!engine.bypasses.isAttached(selector)) {
                    throw ApiException.conflict("this steering is closed");
                }
                request.apply(engine.bypasses, now, result);
            } catch (ApiException e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    private interface Request {
        void apply(BypassManager bypasses, long now, CompletableFuture<Bypass> result);
    }
}
