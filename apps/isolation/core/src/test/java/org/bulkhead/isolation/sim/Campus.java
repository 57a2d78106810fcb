package org.bulkhead.isolation.sim;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationEvent;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.policy.FrameType;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.balance.RouteBalancer;
import org.bulkhead.isolation.balance.SwitchReading;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.EngineOutput;
import org.bulkhead.isolation.engine.IsolationEngine;
import org.bulkhead.isolation.pipeline.exact.ExactPipeline;
import org.bulkhead.isolation.routing.EcmpRouteSelector;
import org.bulkhead.isolation.routing.FailoverGroup;
import org.bulkhead.isolation.routing.SelectGroup;
import org.bulkhead.isolation.storage.IsolationStore;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onlab.packet.IpAddress;
import org.onosproject.core.ApplicationId;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;

/** The real engine on a simulated network. Switches answer in a random, seeded order. */
public final class Campus extends SimulatedNetwork implements EngineOutput {
    public static final Actor OPERATOR = new Actor("operator", "test");

    public final List<AuditEvent> audit = new ArrayList<>();
    public final List<IsolationEvent> events = new ArrayList<>();
    public IsolationEngine engine;
    public long now = 1_000_000_000_000L;
    public RouteBalancer balancer;
    /** Runs after each change that a switch makes to its tables. */
    public Runnable afterEachChange = () -> {};

    public int packetIns;
    public boolean polled = true;
    /** While false, the engine sees neither packets nor time. */
    public boolean controllerUp = true;

    private static final ApplicationId APP = new DefaultApplicationId(7, "isolation");

    private final InMemoryStores stores = new InMemoryStores();
    private final Random random;
    private IsolationStore storage = stores.open();
    private FlowReconciler reconciler;
    private int ids;
    private List<Integer> withGroups = List.of();
    private List<Integer> tracking = List.of();

    public Campus(String policy, long seed) {
        this(policy, seed, TRUNKS);
    }

    public Campus(String policy, long seed, int[][] trunks) {
        super(trunks);
        random = new Random(seed);
        storage.savePolicy(policy(policy));
        restart();
        hosts.forEach(this::announce);
    }

    /** JSON with single quotes, for legible tests. */
    public static Policy policy(String json) {
        byte[] bytes = json.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
        return Policy.read(Json.read(new ByteArrayInputStream(bytes), Policy.MAX_BYTES));
    }

    /** Selects the conntrack pipeline, which only these switches can run. */
    public void trackOn(List<Integer> switchNumbers) {
        tracking = switchNumbers;
        offerTrackers();
        advance(2);
    }

    /** From now on these switches accept fast-failover groups. */
    public void failOverOn(List<Integer> switchNumbers) {
        withGroups = switchNumbers;
    }

    /** A new engine on the stored state. Returns when it has left its period of recovery. */
    public void restart() {
        switches.values().forEach(SimulatedSwitch::wipe);
        takeOver();
        advance(125);
    }

    /** A new engine on the stored state, and on the flows that the switches have. */
    public void takeOver() {
        takeOver(() -> {});
    }

    public void takeOver(Runnable beforeRecovery) {
        storage.flush();
        storage = stores.open();
        reconciler = new FlowReconciler((rules, add, done) -> underWay.add(() -> execute(rules, add, done)));
        ExactPipeline pathRules = new ExactPipeline(APP);
        EngineContext context = new EngineContext(storage.loadPolicy(), this);
        engine = new IsolationEngine(
                context, storage.repositories, reconciler, new EcmpRouteSelector(), pathRules, () -> "id" + ++ids, now);
        switches.keySet().forEach(device -> engine.onSwitch(device, true, now));
        hosts.forEach(host -> engine.onPort(host.port, host.plugged, now));
        firewalls.forEach(
                firewall -> List.of(firewall.inside, firewall.outside).forEach(port -> engine.onPort(port, true, now)));
        cables.forEach((from, to) -> {
            engine.onPort(from, true, now);
            engine.onLink(from, to, true, now);
        });
        offerTrackers();
        balancer = new RouteBalancer();
        beforeRecovery.run();
        engine.adoptGroups(dump(), Maps.transformValues(switches, table -> table.groups.report()));
        engine.recover(dump(), now);
        switches.forEach((device, table) -> table.rules().stream()
                .filter(rule -> !reconciler.isDesired(device, rule.id().value()))
                .forEach(table::remove));
        settle();
    }

    /** A restart that finds nothing on these stores. */
    public void restartWithout(String... kinds) {
        storage.flush();
        List.of(kinds)
                .forEach(kind -> stores.contents("bulkhead-isolation-" + kind).clear());
        restart();
    }

    public PolicyChangeResult setPolicy(String json) {
        storage.savePolicy(policy(json));
        PolicyChangeResult change = engine.policyApplier.change(policy(json), PortalImpact.NONE, List.of(), now);
        settle();
        return change;
    }

    public Grant grant(SimulatedHost host, String service, int seconds) {
        Grant grant = engine.commands.grant(host.ip, service, seconds, Optional.empty(), OPERATOR, now);
        settle();
        return grant;
    }

    public void revoke(Grant grant) {
        engine.commands.revoke(grant.id, OPERATOR, now);
        settle();
    }

    /** Where a packet ends up: each host that gets it, addressed to its MAC and with its tag, once for each copy. */
    public List<SimulatedHost> send(SimulatedHost sender, SimulatedPacket packet) {
        receivers.clear();
        inspectedAt.clear();
        enter(sender.port, packet, 0);
        settle();
        return List.copyOf(receivers);
    }

    /** Lets a packet into its switch, without waiting for what the controller does about it. */
    public void inject(SimulatedHost sender, SimulatedPacket packet) {
        enter(sender.port, packet, 0);
        reconciler.flush(now);
    }

    /** Where the switches alone take a packet, as their tables are at this moment. */
    public List<SimulatedHost> switchedTo(SimulatedHost sender, SimulatedPacket packet) {
        boolean wasUp = controllerUp;
        controllerUp = false;
        receivers.clear();
        enter(sender.port, packet, 0);
        controllerUp = wasUp;
        return List.copyOf(receivers);
    }

    /** Gives the controller a frame from a host's port, and returns the frames that it sends to another for it. */
    public List<Frame> exchange(SimulatedHost sender, byte[] frame, SimulatedHost receiver) {
        receiver.fromController.clear();
        engine.onFrame(sender.port, Frame.parse(frame), now);
        settle();
        return List.copyOf(receiver.fromController);
    }

    public void announce(SimulatedHost host) {
        List.of(host.ip, host.ip6).forEach(address -> answer(host, address));
        settle();
    }

    public void unplug(SimulatedHost host) {
        host.plugged = false;
        engine.onPort(host.port, false, now);
        settle();
    }

    public void plug(SimulatedHost host, ConnectPoint port) {
        host.port = port;
        host.plugged = true;
        engine.onPort(port, true, now);
        announce(host);
    }

    public void setTrunk(int a, int b, boolean up) {
        for (ConnectPoint[] ends : new ConnectPoint[][] {{trunk(a, b), trunk(b, a)}, {trunk(b, a), trunk(a, b)}}) {
            cables.compute(ends[0], (same, old) -> up ? ends[1] : null);
            engine.onPort(ends[0], up, now);
            engine.onLink(ends[0], ends[1], up, now);
        }
        engine.tick(now);
        settle();
    }

    public void advance(int seconds) {
        for (int second = 0; second < seconds; second++) {
            now += 1000;
            switches.values().forEach(table -> table.expire(now));
            if (!controllerUp) {
                continue;
            }
            if (polled && now % 5000 < 1000) {
                switches.forEach((device, table) -> engine.onReports(device, table.report(now), now));
            }
            engine.wantedGroups().forEach(this::addGroup);
            engine.tick(now);
            settle();
        }
    }

    /** Ticks as the controller does. */
    public void advanceMillis(int millis) {
        for (int passed = 0; passed < millis; passed += 50) {
            now += 50;
            engine.tick(now);
            settle();
        }
    }

    /** One round of balancing, as the routing thread makes it. */
    public void snapshot() {
        Map<DeviceId, SwitchReading> readings = ImmutableMap.copyOf(Maps.transformValues(
                switches,
                table -> new SwitchReading(
                        now,
                        Maps.toMap(
                                Iterables.transform(cables.keySet(), ConnectPoint::port),
                                port -> table.sentPackets.count(port) * SimulatedGroups.PACKET_BYTES),
                        table.groups.report(),
                        table.groups.counters())));
        for (SelectGroup group : engine.routing.apply(balancer.round(engine.routing.state(now), readings, now), now)) {
            DeviceId device = group.split.demand.from;
            if (!group.expected().equals(readings.get(device).groups.get(SelectGroup.idOf(group.split)))) {
                switches.get(device).groups.put(group.describe(APP));
                balancer.onWritten(group.split);
                afterEachChange.run();
            }
        }
        settle();
    }

    /** What the engine has stored of one kind. */
    public int stored(String kind) {
        storage.flush();
        return stores.contents("bulkhead-isolation-" + kind).size();
    }

    public void settle() {
        for (reconciler.flush(now); !underWay.isEmpty(); reconciler.flush(now)) {
            underWay.remove(random.nextInt(underWay.size())).run();
        }
    }

    @Override
    public void emit(ConnectPoint port, byte[] bytes) {
        Frame frame = Frame.parse(bytes);
        if (frame.connection() != null) {
            inspect(port, SimulatedPacket.of(frame), 0);
        }
        hostAt(port).ifPresent(host -> {
            host.fromController.add(frame);
            if (frame.connection() != null && frame.dhcp().isEmpty() && !FrameType.isGroup(frame.destinationMac())) {
                receive(host, SimulatedPacket.of(frame));
            } else if (frame.kind() == Frame.Kind.NEIGHBOUR_REQUEST
                    && host.awake
                    && List.of(host.ip, host.ip6).contains(frame.destination())) {
                underWay.add(() -> answer(host, frame.destination()));
            }
        });
    }

    @Override
    public void audit(AuditEvent event) {
        audit.add(event);
    }

    @Override
    public void publish(IsolationEvent.Type type, Supplier<?> subject) {
        events.add(new IsolationEvent(type, subject.get()));
    }

    private void answer(SimulatedHost host, IpAddress address) {
        Frame probe = Frame.parse(FrameBuilder.neighbourProbe(address, host.mac, host.vlan));
        engine.onFrame(host.port, Frame.parse(FrameBuilder.neighbourReply(probe, host.mac, false)), now);
    }

    @Override
    void toController(ConnectPoint in, SimulatedPacket packet, boolean copy) {
        if (controllerUp && copy) {
            underWay.add(() -> engine.onCopy(in, Frame.parse(packet.bytes()), now));
        } else if (controllerUp) {
            packetIns++;
            engine.onFrame(in, Frame.parse(packet.bytes()), now);
        }
    }

    private void addGroup(FailoverGroup group) {
        if (withGroups.stream().anyMatch(number -> table(number) == switches.get(group.device))) {
            switches.get(group.device).groups.put(group.describe(APP));
            engine.onGroup(group, true);
        }
    }

    private void offerTrackers() {
        engine.configure(new IsolationSettings(Map.of("pipeline", tracking.isEmpty() ? "exact" : "conntrack")), now);
        engine.onExtensions(tracking.stream()
                .collect(Collectors.toMap(number -> port(number, 0).deviceId(), number -> table(number).conntrack)));
    }

    private void execute(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done) {
        if (switches.get(rules.get(0).deviceId()).masterless) {
            return;
        }
        Set<FlowRule> failed = new HashSet<>();
        for (FlowRule rule : rules) {
            if (!add) {
                switches.get(rule.deviceId()).remove(rule);
            } else if (!switches.get(rule.deviceId()).add(rule, now)) {
                failed.add(rule);
                underWay.add(
                        () -> reconciler.rejected(rule.deviceId(), rule.id().value(), true, now));
            }
            afterEachChange.run();
        }
        underWay.add(() -> done.accept(failed));
    }
}
