package org.bulkhead.qosprobe.onos;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.bulkhead.onoscompat.api.MastershipPinner;
import org.bulkhead.qosprobe.plan.ProbeRoute;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.southbound.api.DropMeters;
import org.bulkhead.southbound.api.FlowReconciler;
import org.bulkhead.southbound.api.FlowTableMonitor;
import org.bulkhead.southbound.api.SwitchListener;
import org.bulkhead.southbound.api.SwitchService;
import org.bulkhead.southbound.api.TopologyListener;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.meter.Meter;
import org.onosproject.net.meter.MeterService;

/** The app's reconciler and meters, which all runs share. It removes the rules and meters that belong to no run. */
public final class ProbeSwitches implements SwitchListener, TopologyListener {
    private static final long TICK_MILLIS = 50;
    /** Slow switches are what the app is there to measure. */
    private static final long BATCH_TIMEOUT_MILLIS = 20_000;

    final ApplicationId app;
    final SwitchService service;
    final DropMeters meters;
    final DoubleSupplier clock;
    /** Empty on a single node. */
    final Optional<MastershipPinner> pinner;

    final Set<OnosRunFlows> open = ConcurrentHashMap.newKeySet();
    private final FlowReconciler reconciler;
    private final Object lock = new Object();
    /** Whether the last sweep found a meter, or a run has begun since. */
    private boolean mayHaveOrphans = true;

    public ProbeSwitches(
            ApplicationId app,
            SwitchService service,
            MeterService meters,
            Optional<MastershipPinner> pinner,
            DoubleSupplier clock,
            Lifecycle running) {
        this.app = app;
        this.service = service;
        this.meters = new DropMeters(meters, app, Meter.Unit.KB_PER_SEC);
        this.pinner = pinner;
        this.clock = clock;
        // A lock instead of a thread, whose wake-up would be measured as the switch's delay.
        Executor locked = task -> reconcile(any -> task.run());
        reconciler = service.newReconciler(app, locked);
        reconciler.setTimeout(BATCH_TIMEOUT_MILLIS);
        running.own(service.watchTopology(this));
        running.own(service.localTables().listen(this));
        new FlowTableMonitor(service, service.allTables(), app, reconciler, locked, (device, counters) -> {})
                .start(running);
        Lifecycle.repeat(
                running.thread("bulkhead-qosprobe-timer"),
                () -> reconcile(flows -> flows.tick(System.currentTimeMillis())),
                TICK_MILLIS);
    }

    synchronized OnosRunFlows open(ProbeRoute route, boolean relaysPacketIns) {
        OnosRunFlows access = new OnosRunFlows(route, relaysPacketIns, this);
        open.add(access);
        mayHaveOrphans = true;
        return access;
    }
    /** Makes a change to the desired flows, and sends it. */
    void reconcile(Consumer<FlowReconciler> change) {
        synchronized (lock) {
            change.accept(reconciler);
            reconciler.flush(System.currentTimeMillis());
        }
    }
    /** Removes the meters that a killed controller left, and those that a switch was away for. Call it every few seconds. */
    public synchronized void sweep() {
        mayHaveOrphans = mayHaveOrphans && (!open.isEmpty() || meters.withdrawOrphans(any -> true));
    }

    @Override
    public void switchChanged(DeviceId device, boolean connected) {
        reconcile(flows -> flows.setConnected(device, connected));
    }

    @Override
    public void barrierReplied(DeviceId device) {
        open.forEach(access -> access.replies.barrierReplied(device, clock.getAsDouble()));
    }

    @Override
    public void flowRejected(DeviceId device, long cookie, boolean tableFull) {
        if (tableFull) {
            open.stream()
                    .filter(access -> access.route.devices().contains(device))
                    .forEach(access -> access.replies.tableFullReported());
        }
    }
}
