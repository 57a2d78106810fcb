package org.bulkhead.isolation;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.bulkhead.common.Problem;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.isolation.api.Steerer;
import org.bulkhead.isolation.api.Steering;
import org.bulkhead.isolation.engine.Steerage;
import org.bulkhead.isolation.model.Bypass;
import org.bulkhead.isolation.model.Firewall;

/** Takes one steerer's calls to the engine's thread. */
final class SteeringSession implements Steering {
    private final EngineThread thread;
    private final Steerer steerer;

    SteeringSession(EngineThread thread, Steerer steerer) {
        this.thread = thread;
        this.steerer = steerer;
        thread.call((engine, now) -> {
            engine.steerage().attach(steerer);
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
    public CompletableFuture<Bypass> planBypass(Connection connection) {
        return post((steerage, now, result) -> result.complete(steerage.plan(connection, now)));
    }

    @Override
    public CompletableFuture<Bypass> bypass(Connection connection) {
        return post((steerage, now, result) ->
                steerage.bypass(connection, result::complete, result::completeExceptionally, now));
    }

    @Override
    public void endBypass(Connection connection) {
        post((steerage, now, result) -> steerage.endBypass(connection));
    }

    @Override
    public void close() {
        thread.call((engine, now) -> {
            if (engine.steerage().isAttached(steerer)) {
                engine.steerage().detach(now);
            }
            return null;
        });
    }

    private CompletableFuture<Bypass> post(Request request) {
        CompletableFuture<Bypass> result = new CompletableFuture<>();
        thread.post((engine, now) -> {
            try {
                if (!engine.steerage().isAttached(steerer)) {
                    throw Problem.conflict("this steering is closed");
                }
                request.apply(engine.steerage(), now, result);
            } catch (Problem e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    private interface Request {
        void apply(Steerage steerage, long now, CompletableFuture<Bypass> result);
    }
}
