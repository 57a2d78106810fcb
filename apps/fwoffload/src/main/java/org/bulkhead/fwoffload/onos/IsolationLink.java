package org.bulkhead.fwoffload.onos;

import com.google.common.base.Throwables;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.bulkhead.common.packet.Connection;
import org.bulkhead.fwoffload.live.Paths;
import org.bulkhead.fwoffload.pool.Pool;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.Steerer;
import org.bulkhead.isolation.api.Steering;
import org.bulkhead.isolation.api.SteeringService;
import org.bulkhead.isolation.model.Bypass;
import org.bulkhead.isolation.model.Firewall;
import org.bulkhead.isolation.model.Inspection;
import org.onlab.packet.IpAddress;

/** Carries questions and answers between isolation's thread and the tracker's. */
final class IsolationLink implements Paths, AutoCloseable {
    private final IsolationService isolation;
    private final Engine engine;
    private volatile Steering steering;

    IsolationLink(IsolationService isolation, Engine engine) {
        this.isolation = isolation;
        this.engine = engine;
    }

    /** Comes before any other call. */
    void attach(SteeringService service, Pool pool) {
        steering = service.attach(new Steerer() {
            @Override
            public Optional<Firewall> firewallFor(IpAddress client) {
                return pool.firewallFor(client);
            }

            @Override
            public void steered(IpAddress client, Firewall firewall) {
                pool.steered(client, firewall.name, engine.now());
            }

            @Override
            public void bypassEnded(Connection connection, Bypass.End cause) {
                engine.post((tracker, now) -> tracker.bypassEnded(connection, cause, now));
            }
        });
    }

    void setFirewalls(Set<Firewall> firewalls) {
        steering.setFirewalls(firewalls);
    }

    void reconsider() {
        steering.reconsider();
    }

    @Override
    public Optional<String> serviceOf(Connection connection) {
        return isolation.policy().servicesFor(connection).stream().findFirst().map(service -> service.name);
    }

    @Override
    public boolean needsEveryPacket(Connection connection) {
        return isolation.policy().servicesFor(connection).stream()
                .anyMatch(service -> service.inspection == Inspection.APPLICATION);
    }

    @Override
    public void plan(Connection connection, Answer answer) {
        relay(steering.planBypass(connection), answer);
    }

    @Override
    public void install(Connection connection, Answer answer) {
        relay(steering.bypass(connection), answer);
    }

    @Override
    public void remove(Connection connection) {
        steering.endBypass(connection);
    }

    @Override
    public void close() {
        if (steering != null) {
            steering.close();
        }
    }

    private void relay(CompletableFuture<Bypass> outcome, Answer answer) {
        outcome.whenComplete((bypass, failure) -> {
            String refusal =
                    failure == null ? null : Throwables.getRootCause(failure).getMessage();
            engine.post((tracker, now) -> answer.accept(bypass, refusal, now));
        });
    }
}
