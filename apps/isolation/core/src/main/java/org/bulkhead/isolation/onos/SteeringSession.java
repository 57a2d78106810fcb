package org.bulkhead.isolation.onos;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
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

    SteeringSession(EngineLoop loop, FirewallSelector selector) {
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
    public void close() {
        loop.call((engine, now) -> {
            if (engine.bypasses.isAttached(selector)) {
                engine.bypasses.detach(now);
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
