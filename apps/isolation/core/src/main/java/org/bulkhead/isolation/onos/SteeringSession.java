package org.bulkhead.isolation.onos;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.FirewallSelector;
import org.bulkhead.isolation.api.SteeringHandle;
import org.bulkhead.isolation.connection.BypassManager;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.runtime.api.Problem;

/** Takes one steerer's calls to the engine's thread. */
final class SteeringSession implements SteeringHandle {
    private final EngineLoop thread;
    private final FirewallSelector selector;

    SteeringSession(EngineLoop thread, FirewallSelector selector) {
        this.thread = thread;
        this.selector = selector;
        thread.call((engine, now) -> {
            engine.bypasses.attach(selector);
            return null;
        });
    }

    @Override
    public void setFirewalls(Set<Firewall> firewalls) {
        Set<Firewall> copy = Set.copyOf(firewalls);
        post((steerage, now, result) -> steerage.setFirewalls(copy, now));
    }

    @Override
    public void reconsider() {
        post((steerage, now, result) -> steerage.reconsider(now));
    }

    @Override
    public CompletableFuture<Bypass> planBypass(FiveTuple connection) {
        return post((steerage, now, result) -> result.complete(steerage.plan(connection, now)));
    }

    @Override
    public CompletableFuture<Bypass> bypass(FiveTuple connection) {
        return post((steerage, now, result) ->
                steerage.bypass(connection, result::complete, result::completeExceptionally, now));
    }

    @Override
    public void endBypass(FiveTuple connection) {
        post((steerage, now, result) -> steerage.endBypass(connection));
    }

    @Override
    public void close() {
        thread.call((engine, now) -> {
            if (engine.bypasses.isAttached(selector)) {
                engine.bypasses.detach(now);
            }
            return null;
        });
    }

    private CompletableFuture<Bypass> post(Request request) {
        CompletableFuture<Bypass> result = new CompletableFuture<>();
        thread.post((engine, now) -> {
            try {
                if (!engine.bypasses.isAttached(selector)) {
                    throw Problem.conflict("this steering is closed");
                }
                request.apply(engine.bypasses, now, result);
            } catch (Problem e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    private interface Request {
        void apply(BypassManager steerage, long now, CompletableFuture<Bypass> result);
    }
}
