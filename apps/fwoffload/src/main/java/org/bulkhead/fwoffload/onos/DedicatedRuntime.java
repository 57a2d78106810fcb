package org.bulkhead.fwoffload.onos;

import java.nio.ByteBuffer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.bulkhead.fwoffload.balancer.Balancer;
import org.bulkhead.fwoffload.dedicated.DedicatedFabric;
import org.bulkhead.fwoffload.dedicated.RuleOwner;
import org.bulkhead.fwoffload.dedicated.StandingRules;
import org.bulkhead.fwoffload.overlay.OverlayController;
import org.bulkhead.net.api.HeavyFlow;
import org.bulkhead.net.api.HeavyFlowSource;
import org.bulkhead.net.api.SflowDecoder;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.EventLoop;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.ThreadOwner;
import org.bulkhead.southbound.api.AddressExtensions;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.FlowTableMonitor;
import org.bulkhead.southbound.api.SwitchListener;
import org.bulkhead.southbound.api.SwitchService;
import org.bulkhead.southbound.api.TopologyListener;
import org.onlab.packet.IpAddress;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Runs the overlay and the balancer on one thread. Their rules stay when it stops, since nothing else would carry that traffic. */
public final class DedicatedRuntime implements ThreadOwner, TopologyListener {
    private static final long TICK_MILLIS = 100;
    private static final long REVIEW_MILLIS = 1_000;

    final OverlayController overlay;
    final Balancer balancer;

    private final EventLoop loop = new EventLoop("bulkhead-fwoffload-dedicated");
    private final SwitchService switches;
    private final DedicatedFabric fabric;
    private final FlowTableMonitor monitor;
    private final List<RuleOwner> owners;
    private final StandingRules drops;
    private final Set<DeviceId> known = new LinkedHashSet<>();
    /** Connected, and yet to be asked for their extensions. */
    private final Set<DeviceId> newcomers = ConcurrentHashMap.newKeySet();
    /** Those on which a rule that is not desired is removed. */
    private final Set<DeviceId> monitored = ConcurrentHashMap.newKeySet();

    private volatile List<String> warnings = List.of();

    public DedicatedRuntime(
            SwitchService switches,
            ApplicationId app,
            DedicatedStore storage,
            AuditLog audit,
            ToIntFunction<DeviceId> budget) {
        this.switches = switches;
        Executor callbacks = task -> post(now -> task.run());
        fabric = new DedicatedFabric(switches.newReconciler(app, callbacks), app);
        overlay = new OverlayController(fabric, storage.loadMap(), storage.hints, budget, now());
        balancer = new Balancer(fabric, storage.pools, audit::record, now());
        owners = List.of(overlay, balancer);
        drops = new StandingRules(fabric.reconciler);
        monitor = new FlowTableMonitor(
                switches,
                switches.dedicatedTables(monitored::contains),
                app,
                fabric.reconciler,
                callbacks,
                (device, counters) -> balancer.onCounters(device, counters, now()));
    }

    /** Until {@code running} is closed. */
    public void start(Lifecycle running, HeavyFlowSource sensors) {
        running.own(switches.watchDedicated(this));
        running.own(
                switches.dedicatedTables(device -> !monitored.contains(device)).listen(new SwitchListener() {
                    @Override
                    public void flowRejected(DeviceId device, long cookie, boolean tableFull) {
                        monitor.flowRejected(device, cookie, tableFull);
                    }
                }));
        monitor.start(running);
        ScheduledExecutorService timer = running.thread("bulkhead-fwoffload-switches");
        Lifecycle.repeat(timer, this::tick, TICK_MILLIS);
        Lifecycle.repeat(
                timer,
                () -> {
                    List<HeavyFlow> sensed = sensors.heavyFlows();
                    post(now -> {
                        overlay.onHeavyFlows(sensed);
                        review(now);
                    });
                },
                REVIEW_MILLIS);
    }

    public List<String> warnings() {
        return warnings;
    }

    /** Takes a datagram of sFlow, which may be shed. */
    public void onSflow(IpAddress sender, ByteBuffer datagram) {
        if (!monitored.isEmpty()) {
            SflowDecoder.decodeFrames(datagram)
                    .ifPresent(samples -> loop.offer(sender, () -> overlay.onSamples(sender, samples, now())));
        }
    }

    @Override
    public void switchChanged(DeviceId device, boolean connected) {
        post(now -> {
            if (connected && !fabric.isConnected(device)) {
                newcomers.add(device);
            }
            fabric.setConnected(device, connected);
        });
    }

    @Override
    public void portChanged(ConnectPoint port, boolean up) {
        post(now -> fabric.setPort(port, up));
    }

    @Override
    public Optional<String> fault() {
        return loop.fault();
    }

    @Override
    public void close() {
        loop.close();
    }

    <T> T call(LongFunction<T> command) {
        return loop.call(() -> {
            T result = command.apply(now());
            fabric.reconciler.flush(now());
            return result;
        });
    }

    /** Off the loop, since finding a driver may wait for storage. */
    private void tick() {
        for (DeviceId device : newcomers) {
            switches.addressExtensions(device).ifPresent(extensions -> {
                newcomers.remove(device);
                post(now -> admit(device, extensions, now));
            });
        }
        post(now -> {
            owners.forEach(owner -> owner.tick(now));
            fabric.reconciler.tick(now);
        });
    }

    private void admit(DeviceId device, AddressExtensions extensions, long now) {
        fabric.setExtensions(device, extensions);
        known.add(device);
        owners.forEach(owner -> owner.onSwitch(device, now));
        drops.resend(device);
        drops.set(known.stream()
                .map(each -> fabric.rule(
                        FlowPriority.DEDICATED_MISS, each, DedicatedFabric.match(), DedicatedFabric.actions()))
                .collect(Collectors.toList()));
    }

    private void review(long now) {
        owners.forEach(owner -> owner.tick(now));
        warnings = owners.stream().flatMap(owner -> owner.review(now).stream()).collect(Collectors.toList());
        drops.resendRefused();
        known.stream()
                .filter(device -> fabric.isConnected(device)
                        && owners.stream().noneMatch(owner -> owner.needsEarlierRules(device, now)))
                .forEach(monitored::add);
        monitor.poll(now);
    }

    private void post(LongConsumer event) {
        loop.execute(() -> {
            event.accept(now());
            fabric.reconciler.flush(now());
        });
    }

    private static long now() {
        return System.currentTimeMillis();
    }
}
