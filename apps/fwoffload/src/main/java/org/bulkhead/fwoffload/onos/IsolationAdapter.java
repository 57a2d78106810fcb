package org.bulkhead.fwoffload.onos;

import com.google.common.base.Throwables;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.pool.FirewallPool;
import org.bulkhead.fwoffload.tracking.BypassPaths;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.FirewallSelector;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.SteeringHandle;
import org.bulkhead.isolation.api.SteeringService;
import org.bulkhead.net.api.FiveTuple;
import org.onlab.packet.IpAddress;

/** Carries questions and answers between isolation's thread and the tracker's. */
@RequiredArgsConstructor
final class IsolationAdapter implements BypassPaths, AutoCloseable {
    private final IsolationService isolation;
    private final TrackerLoop loop;
    private final BooleanSupplier startsAgain;
    private volatile SteeringHandle steering;

    /** Comes before any other call. */
    void attach(SteeringService service, FirewallPool pool) {
        steering = service.attach(new FirewallSelector() {
            @Override
            public Optional<Firewall> firewallFor(IpAddress client) {
                return pool.firewallFor(client);
            }

            @Override
            public void steered(IpAddress client, Firewall firewall) {
                pool.steered(client, firewall.name, loop.now());
            }

            @Override
            public void bypassEnded(FiveTuple connection, Bypass.End cause) {
                loop.post((tracker, now) -> tracker.bypassEnded(connection, cause, now));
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
    public Optional<String> serviceOf(FiveTuple connection) {
        return isolation.policy().servicesFor(connection).stream().findFirst().map(service -> service.name);
    }

    @Override
    public boolean needsEveryPacket(FiveTuple connection) {
        return isolation.policy().servicesFor(connection).stream()
                .anyMatch(service -> service.inspection == Inspection.APPLICATION);
    }

    @Override
    public void plan(FiveTuple connection, Answer answer) {
        relay(steering.planBypass(connection), answer);
    }

    @Override
    public void install(FiveTuple connection, Answer answer) {
        relay(steering.bypass(connection), answer);
    }

    @Override
    public void remove(FiveTuple connection) {
        steering.endBypass(connection);
    }

    @Override
    public void close() {
        if (steering != null && startsAgain.getAsBoolean()) {
            steering.handOver();
        } else if (steering != null) {
            steering.close();
        }
    }

    private void relay(CompletableFuture<Bypass> outcome, Answer answer) {
        outcome.whenComplete((bypass, failure) -> {
            String refusal =
                    failure == null ? null : Throwables.getRootCause(failure).getMessage();
            loop.post((tracker, now) -> answer.accept(bypass, refusal, now));
        });
    }
}
