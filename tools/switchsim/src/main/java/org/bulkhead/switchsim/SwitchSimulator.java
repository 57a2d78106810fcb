package org.bulkhead.switchsim;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/**
 * Connects 16 switches to the controller on this host's port 6653, and prints their plan. Each line of input is then
 * a request in JSON, and gets one line in answer: {@code {"announce": true}}, {@code {"report": true}}, or
 * {@code {"phases": [{"seconds", "rate", "excess"}], "p99Millis"}}. It ends with its input.
 */
public final class SwitchSimulator {
    private static final InetSocketAddress CONTROLLER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 6653);
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    /** Time to draw up a load before its first connection is due. */
    private static final long LEAD = SECOND / 4;

    private final LeafSpineNetwork network = new LeafSpineNetwork(2, 14, 32, System::nanoTime);
    private final List<ControllerChannel> channels =
            network.switches.stream().map(ControllerChannel::new).collect(Collectors.toList());
    private final Queue<String> requests = new ConcurrentLinkedQueue<>();
    private final Selector selector;
    private long nextChores = System.nanoTime();

    private SwitchSimulator(Selector selector) {
        this.selector = selector;
    }

    public static void main(String[] arguments) throws IOException {
        try (Selector selector = Selector.open()) {
            new SwitchSimulator(selector).serve();
        }
    }

    private void serve() throws IOException {
        Thread reader = new Thread(() -> new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(requests::add));
        reader.setDaemon(true);
        reader.start();
        System.out.println(plan());
        while (reader.isAlive() || !requests.isEmpty()) {
            exchange(50);
            if (!requests.isEmpty()) {
                JsonNode request = JSON.readTree(requests.remove());
                if (request.has("announce")) {
                    network.announce();
                }
                if (request.has("report")) {
                    network.switches.forEach(EmulatedSwitch::report);
                }
                System.out.println(request.has("phases") ? run(request) : JSON.createObjectNode());
            }
        }
    }

    private ObjectNode plan() {
        ObjectNode plan =
                JSON.createObjectNode().put("links", network.links).put("port", ConnectionAttempt.SERVER_PORT);
        ArrayNode switches = plan.putArray("switches");
        network.switches.forEach(device -> switches.add(device.name()));
        ObjectNode servers = plan.putObject("servers");
        network.servers.forEach(host -> servers.put(host.addressText(), host.attachment));
        ObjectNode clients = plan.putObject("clients");
        network.clients.forEach(host -> clients.put(host.addressText(), host.server.addressText()));
        return plan;
    }

    private ObjectNode run(JsonNode request) throws IOException {
        System.gc(); // Now, and not while the controller needs the processor.
        ConnectionGenerator load = new ConnectionGenerator(network, System.nanoTime() + LEAD);
        for (JsonNode phase : request.get("phases")) {
            load.addPhase(
                    phase.get("seconds").asInt(),
                    phase.get("rate").asInt(),
                    phase.get("excess").asInt());
        }
        if (request.hasNonNull("p99Millis")) {
            load.requireP99Under(
                    TimeUnit.MILLISECONDS.toNanos(request.get("p99Millis").asLong()));
        }
        long packetIns = total(EmulatedSwitch::packetIns);
        long polls = total(EmulatedSwitch::polls);
        int losses = losses();
        long cpu = cpuNanos();
        long paused = pausedMillis();
        while (load.advance(System.nanoTime())) {
            exchange(1);
        }
        network.handshakes.abandon();
        ObjectNode report = JSON.createObjectNode()
                .put("cutShort", load.wasCutShort())
                .put("packetIns", total(EmulatedSwitch::packetIns) - packetIns)
                .put("polls", total(EmulatedSwitch::polls) - polls)
                .put("disconnections", losses() - losses)
                .put("rules", total(device -> device.table.rules().size()))
                .put("ownPauseMillis", pausedMillis() - paused)
                .put("ownCores", (cpuNanos() - cpu) / (double) (System.nanoTime() - load.start + LEAD));
        ArrayNode attempts = report.putArray("attempts");
        for (ConnectionAttempt attempt : load.opened()) {
            attempts.addArray()
                    .add(attempt.client.address)
                    .add((attempt.due - load.start) / 1e9)
                    .add(attempt.took == ConnectionAttempt.NEVER ? null : Double.valueOf(attempt.took / 1e6));
        }
        return report;
    }

    private static long pausedMillis() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
    }

    /** Sends what the switches have to say, and waits at most this long for the controller. */
    private void exchange(int millis) throws IOException {
        if (System.nanoTime() - nextChores >= 0) {
            nextChores = System.nanoTime() + SECOND;
            network.switches.forEach(EmulatedSwitch::expire);
            for (ControllerChannel channel : channels) {
                channel.ensureConnected(CONTROLLER, selector);
            }
        }
        boolean backlog = false;
        for (ControllerChannel channel : channels) {
            backlog |= channel.write();
        }
        selector.select(backlog ? 1 : millis);
        for (SelectionKey key : selector.selectedKeys()) {
            ((ControllerChannel) key.attachment()).read();
        }
        selector.selectedKeys().clear();
    }

    private long total(ToLongFunction<EmulatedSwitch> count) {
        return network.switches.stream().mapToLong(count).sum();
    }

    private int losses() {
        return channels.stream().mapToInt(ControllerChannel::losses).sum();
    }

    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
}
