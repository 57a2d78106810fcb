package org.bulkhead.isolation.sim;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.EngineOutput;
import org.bulkhead.isolation.engine.IsolationEngine;
import org.bulkhead.isolation.pipeline.exact.ExactPipeline;
import org.bulkhead.isolation.routing.EcmpRouteSelector;
import org.bulkhead.isolation.storage.IsolationStore;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onlab.packet.IpAddress;
import org.onlab.packet.VlanId;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;
import org.onosproject.net.flow.FlowRule;

/** The real engine on four simulated switches in a diamond. Switches answer in a random, seeded order. */
public final class Campus implements EngineOutput {
    public static final Actor OPERATOR = new Actor("operator", "test");
    public static final int[][] TRUNKS = {{1, 2}, {1, 3}, {2, 4}, {3, 4}};

    public final List<SimulatedHost> hosts = new ArrayList<>();
    public final SimulatedHost alice = host("alice", 0, 11, 1, 1, VlanId.NONE);
    public final SimulatedHost mallory = host("mallory", 0, 66, 1, 2, VlanId.NONE);
    public final SimulatedHost phone = host("phone", 0, 20, 1, 4, VlanId.vlanId((short) 20));
    public final SimulatedHost bob = host("bob", 0, 12, 2, 1, VlanId.NONE);
    public final SimulatedHost web = host("web", 1, 10, 4, 2, VlanId.NONE);
    public final SimulatedHost media = host("media", 1, 11, 4, 3, VlanId.vlanId((short) 30));
    public final List<AuditEvent> audit = new ArrayList<>();
    /** They pass everything. The second is away from the servers, so that paths double back. */
    public final List<Firewall> firewalls =
            List.of(new Firewall("fw1", port(4, 11), port(4, 12)), new Firewall("fw2", port(2, 11), port(2, 12)));

    /** The firewalls' ports that the last packet went into. */
    public final List<ConnectPoint> inspectedAt = new ArrayList<>();
    /** The last packet that a host got. */
    public SimulatedPacket received;

    public IsolationEngine engine;
    public long now = 1_000_000_000_000L;
    public int packetIns;
    public boolean polled = true;

    private final Map<DeviceId, SimulatedSwitch> switches = new HashMap<>();
    private final Map<ConnectPoint, ConnectPoint> cables = new HashMap<>();
    private final List<Runnable> underWay = new ArrayList<>();
    private final List<SimulatedHost> receivers = new ArrayList<>();
    private final InMemoryStores stores = new InMemoryStores();
    private final Random random;
    private IsolationStore storage = stores.open();
    private FlowReconciler reconciler;
    private int ids;

    public Campus(String policy, long seed) {
        random = new Random(seed);
        for (int n = 1; n <= 4; n++) {
            switches.put(port(n, 0).deviceId(), new SimulatedSwitch());
        }
        for (int[] trunk : TRUNKS) {
            cables.put(trunk(trunk[0], trunk[1]), trunk(trunk[1], trunk[0]));
            cables.put(trunk(trunk[1], trunk[0]), trunk(trunk[0], trunk[1]));
        }
        storage.savePolicy(policy(policy));
        restart();
        hosts.forEach(this::announce);
    }

    /** JSON with single quotes, for legible tests. */
    public static Policy policy(String json) {
        byte[] bytes = json.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
        return Policy.read(Json.read(new ByteArrayInputStream(bytes), Policy.MAX_BYTES));
    }

    public static ConnectPoint port(int switchNumber, int port) {
        return new ConnectPoint(
                DeviceId.deviceId(String.format("of:%016x", switchNumber)), PortNumber.portNumber(port));
    }

    public SimulatedSwitch table(int switchNumber) {
        return switches.get(port(switchNumber, 0).deviceId());
    }

    public int rules() {
        return switches.values().stream().mapToInt(SimulatedSwitch::size).sum();
    }

    /** A new engine on the stored state. Returns when it has left its period of recovery. */
    public void restart() {
        storage.flush();
        storage = stores.open();
        switches.values().forEach(SimulatedSwitch::wipe);
        reconciler = new FlowReconciler((rules, add, done) -> underWay.add(() -> execute(rules, add, done)));
        ExactPipeline pathRules = new ExactPipeline(new DefaultApplicationId(7, "isolation"));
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
        advance(125);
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
        settle();
    }

    public void advance(int seconds) {
        for (int second = 0; second < seconds; second++) {
            now += 1000;
            switches.values().forEach(table -> table.expire(now));
            if (polled && now % 5000 == 0) {
                switches.values().forEach(table -> engine.onReports(table.report(now), now));
            }
            engine.tick(now);
            settle();
        }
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
            if (frame.connection() != null && frame.dhcp().isEmpty()) {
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

    private void answer(SimulatedHost host, IpAddress address) {
        Frame probe = Frame.parse(FrameBuilder.neighbourProbe(address, host.mac, host.vlan));
        engine.onFrame(host.port, Frame.parse(FrameBuilder.neighbourReply(probe, host.mac, false)), now);
    }

    private void enter(ConnectPoint in, SimulatedPacket packet, int hops) {
        if (hops > 2 * switches.size()) {
            throw new AssertionError(packet + " is in a loop");
        }
        Optional<Map.Entry<PortNumber, SimulatedPacket>> result =
                switches.get(in.deviceId()).forward(in.port(), packet);
        if (result.isEmpty()) {
            packetIns++;
            engine.onFrame(in, Frame.parse(packet.bytes()), now);
            return;
        }
        ConnectPoint out = new ConnectPoint(in.deviceId(), result.get().getKey());
        SimulatedPacket leaving = result.get().getValue();
        if (cables.containsKey(out)) {
            enter(cables.get(out), leaving, hops + 1);
        }
        inspect(out, leaving, hops + 1);
        hostAt(out).ifPresent(host -> receive(host, leaving));
    }

    private void inspect(ConnectPoint port, SimulatedPacket packet, int hops) {
        for (Firewall firewall : firewalls) {
            if (firewall.has(port)) {
                inspectedAt.add(port);
                underWay.add(
                        () -> enter(port.equals(firewall.inside) ? firewall.outside : firewall.inside, packet, hops));
            }
        }
    }

    private void receive(SimulatedHost host, SimulatedPacket packet) {
        if (!host.mac.equals(packet.to) || !host.vlan.equals(packet.vlan)) {
            throw new AssertionError(host + " got a frame for " + packet.to + " in VLAN " + packet.vlan);
        }
        received = packet;
        receivers.add(host);
    }

    private void execute(List<FlowRule> rules, boolean add, Consumer<Set<FlowRule>> done) {
        Set<FlowRule> failed = new HashSet<>();
        for (FlowRule rule : rules) {
            if (!add) {
                switches.get(rule.deviceId()).remove(rule);
            } else if (!switches.get(rule.deviceId()).add(rule, now)) {
                failed.add(rule);
                underWay.add(
                        () -> reconciler.rejected(rule.deviceId(), rule.id().value(), true, now));
            }
        }
        underWay.add(() -> done.accept(failed));
    }

    private Optional<SimulatedHost> hostAt(ConnectPoint port) {
        return hosts.stream()
                .filter(host -> host.plugged && host.port.equals(port))
                .findFirst();
    }

    private static ConnectPoint trunk(int from, int to) {
        return port(from, 20 + to);
    }

    private SimulatedHost host(String name, int subnet, int number, int switchNumber, int port, VlanId vlan) {
        SimulatedHost host = new SimulatedHost(name, subnet, number, port(switchNumber, port), vlan);
        hosts.add(host);
        return host;
    }
}
