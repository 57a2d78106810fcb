package org.bulkhead.isolation.sim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Firewall;
import org.bulkhead.southbound.api.InstalledFlow;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/** Simulated switches, by default four in a diamond, with their hosts and firewalls. */
public abstract class SimulatedNetwork {
    public static final int[][] TRUNKS = {{1, 2}, {1, 3}, {2, 4}, {3, 4}};

    public final List<SimulatedHost> hosts = new ArrayList<>();
    public final SimulatedHost alice = host("alice", 0, 11, 1, 1, VlanId.NONE);
    public final SimulatedHost mallory = host("mallory", 0, 66, 1, 2, VlanId.NONE);
    public final SimulatedHost phone = host("phone", 0, 20, 1, 4, VlanId.vlanId((short) 20));
    public final SimulatedHost bob = host("bob", 0, 12, 2, 1, VlanId.NONE);
    public final SimulatedHost web = host("web", 1, 10, 4, 2, VlanId.NONE);
    public final SimulatedHost media = host("media", 1, 11, 4, 3, VlanId.vlanId((short) 30));
    /** They pass everything. The second is away from the servers, so that paths double back. */
    public final List<Firewall> firewalls =
            List.of(new Firewall("fw1", port(4, 11), port(4, 12)), new Firewall("fw2", port(2, 11), port(2, 12)));

    /** The firewalls' ports that the last packet went into. */
    public final List<ConnectPoint> inspectedAt = new ArrayList<>();
    /** The last packet that a host got. */
    public SimulatedPacket received;

    public final Map<DeviceId, SimulatedSwitch> switches = new HashMap<>();
    final Map<ConnectPoint, ConnectPoint> cables = new HashMap<>();
    final List<Runnable> underWay = new ArrayList<>();
    final List<SimulatedHost> receivers = new ArrayList<>();

    SimulatedNetwork(int[][] trunks) {
        for (int[] trunk : trunks) {
            for (int n : trunk) {
                DeviceId device = port(n, 0).deviceId();
                switches.put(device, new SimulatedSwitch(port -> cables.containsKey(new ConnectPoint(device, port))));
            }
            mend(trunk[0], trunk[1]);
        }
    }

    public static ConnectPoint port(int switchNumber, int port) {
        return new ConnectPoint(
                DeviceId.deviceId(String.format("of:%016x", switchNumber)), PortNumber.portNumber(port));
    }

    public SimulatedSwitch table(int switchNumber) {
        return switches.get(port(switchNumber, 0).deviceId());
    }

    /** Those that carry connections, without those for neighbour discovery and those that many paths share. */
    public int rules() {
        return switches.values().stream()
                .mapToInt(SimulatedSwitch::connectionRules)
                .sum();
    }

    public int allRules() {
        return switches.values().stream().mapToInt(SimulatedSwitch::size).sum();
    }

    public List<InstalledFlow> dump() {
        return switches.values().stream()
                .flatMap(table -> table.dump().stream())
                .collect(Collectors.toList());
    }

    /** What the task sends moves no counter. */
    public void uncounted(Runnable task) {
        switches.values().forEach(table -> table.weight = 0);
        task.run();
        switches.values().forEach(table -> table.weight = 1);
    }

    /** The packets that one switch has sent to another. */
    public int sent(int from, int to) {
        return table(from).sentPackets.count(trunk(from, to).port());
    }

    /** A tree, and some more links. */
    public static List<int[]> randomTrunks(List<Integer> switches, Random dice) {
        List<Integer> order = new ArrayList<>(switches);
        Collections.shuffle(order, dice);
        List<int[]> trunks = new ArrayList<>();
        for (int i = 1; i < order.size(); i++) {
            int parent = dice.nextInt(i);
            for (int j = 0; j < i; j++) {
                if (j == parent || dice.nextInt(4) == 0) {
                    trunks.add(new int[] {order.get(i), order.get(j)});
                }
            }
        }
        return trunks;
    }

    /** Pulls a cable without telling the engine. */
    public void cut(int a, int b) {
        cables.keySet().removeAll(List.of(trunk(a, b), trunk(b, a)));
    }

    /** Puts it back, likewise. */
    public void mend(int a, int b) {
        cables.put(trunk(a, b), trunk(b, a));
        cables.put(trunk(b, a), trunk(a, b));
    }

    void enter(ConnectPoint in, SimulatedPacket packet, int hops) {
        if (hops > 2 * switches.size()) {
            throw new AssertionError(packet + " is in a loop");
        }
        for (Map.Entry<PortNumber, SimulatedPacket> output :
                switches.get(in.deviceId()).forward(in.port(), packet)) {
            if (!output.getKey().isLogical()) {
                leave(new ConnectPoint(in.deviceId(), output.getKey()), output.getValue(), hops);
            } else if (!output.getKey().equals(SimulatedSwitch.TAP)) {
                toController(in, packet, !output.getKey().equals(SimulatedSwitch.MISS));
            }
        }
    }

    abstract void toController(ConnectPoint in, SimulatedPacket packet, boolean copy);

    private void leave(ConnectPoint out, SimulatedPacket packet, int hops) {
        if (cables.containsKey(out)) {
            enter(cables.get(out), packet, hops + 1);
        }
        inspect(out, packet, hops + 1);
        hostAt(out).ifPresent(host -> receive(host, packet));
    }

    void inspect(ConnectPoint port, SimulatedPacket packet, int hops) {
        for (Firewall firewall : firewalls) {
            if (firewall.has(port)) {
                inspectedAt.add(port);
                underWay.add(
                        () -> enter(port.equals(firewall.inside) ? firewall.outside : firewall.inside, packet, hops));
            }
        }
    }

    void receive(SimulatedHost host, SimulatedPacket packet) {
        if (!host.mac.equals(packet.to) || !host.vlan.equals(packet.vlan)) {
            throw new AssertionError(host + " got a frame for " + packet.to + " in VLAN " + packet.vlan);
        }
        received = packet;
        receivers.add(host);
    }

    Optional<SimulatedHost> hostAt(ConnectPoint port) {
        return hosts.stream()
                .filter(host -> host.plugged && host.port.equals(port))
                .findFirst();
    }

    public static ConnectPoint trunk(int from, int to) {
        return port(from, 20 + to);
    }

    private SimulatedHost host(String name, int subnet, int number, int switchNumber, int port, VlanId vlan) {
        SimulatedHost host = new SimulatedHost(name, subnet, number, port(switchNumber, port), vlan);
        hosts.add(host);
        return host;
    }
}
