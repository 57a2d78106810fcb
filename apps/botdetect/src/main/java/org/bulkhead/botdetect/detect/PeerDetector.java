package org.bulkhead.botdetect.detect;

import com.google.common.collect.Sets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.util.Pair;
import org.bulkhead.botdetect.api.BotdetectSettings;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.net.api.FlowRecord;
import org.onlab.packet.IpAddress;

/**
 * Finds a host that keeps in touch with many peers, which it has not looked up in DNS, and moves no data. A person's peers change with what they fetch. A bot works through a list: it comes back to the same peers, finds most of them gone, or goes through a great many.
 */
@RequiredArgsConstructor
final class PeerDetector {

    private static final int WINDOWS = 3;
    private static final int LEAST_PEERS = 10;
    private static final int MAX_PEERS = 2_000;
    /** Of all hosts together. */
    private static final int MAX_ALL_PEERS = 1_000_000;

    private static final int MAX_LOOK_UPS = 200_000;
    private static final int FIRST_UNPRIVILEGED_PORT = 1_024;
    private static final int CRAWLED_PEERS = 100;
    private static final double STABLE_SHARE = 0.5;
    private static final double SILENT_SHARE = 0.8;

    /** One flow of this size shows that the host shares files, calls or plays. */
    private static final long TRANSFER_BYTES = 1 << 20;

    private final Consumer<Evidence> findings;
    private final Supplier<BotdetectSettings> settings;
    private final Map<Pair<IpAddress, Boolean>, Deque<Window>> hosts = Flows.recent(
            MAX_ALL_PEERS,
            windows -> windows.stream()
                    .mapToInt(window -> 10 + window.peers.size())
                    .sum());
    private final Map<List<IpAddress>, Boolean> lookedUp = Flows.recent(MAX_LOOK_UPS);

    void onLookUp(IpAddress host, IpAddress answer) {
        lookedUp.put(List.of(host, answer), true);
    }

    /** Takes flows to outside addresses. */
    void onFlow(FlowRecord flow, boolean verified) {
        if (flow.destinationPort < FIRST_UNPRIVILEGED_PORT || wasLookedUp(flow)) {
            return;
        }
        Pair<IpAddress, Boolean> host = Pair.create(flow.source, verified);
        Deque<Window> windows = hosts.computeIfAbsent(host, any -> new ArrayDeque<>());
        if (windows.isEmpty()
                || flow.start - windows.getLast().since >= settings.get().peerWindowSeconds * Flows.SECOND) {
            examine(host, windows);
            windows.add(new Window(flow.start));
        }
        windows.getLast().add(flow);
        hosts.put(host, windows);
    }

    boolean wasLookedUp(FlowRecord flow) {
        return lookedUp.get(List.of(flow.source, flow.destination)) != null;
    }

    /** Whether the flow is one of a host's many to peers, each on a port of its own. A sweep keeps to few ports. */
    boolean isToAPeer(FlowRecord flow, boolean verified) {
        return windowsOf(flow, verified)
                .anyMatch(window -> window.ports.size() == LEAST_PEERS && window.peers.size() >= LEAST_PEERS);
    }

    /** The same, for a host that moves data. Such a client retries its peers by the clock. */
    boolean isFileSharing(FlowRecord flow, boolean verified) {
        return isToAPeer(flow, verified) && windowsOf(flow, verified).anyMatch(window -> window.transferred);
    }

    void finish() {
        hosts.forEach(this::examine);
    }

    void forget(IpAddress host) {
        hosts.keySet().removeIf(key -> key.getFirst().equals(host));
    }

    private Stream<Window> windowsOf(FlowRecord flow, boolean verified) {
        return Stream.ofNullable(
                        flow.destinationPort < FIRST_UNPRIVILEGED_PORT
                                ? null
                                : hosts.get(Pair.create(flow.source, verified)))
                .flatMap(Deque::stream);
    }

    private void examine(Pair<IpAddress, Boolean> host, Deque<Window> windows) {
        if (windows.size() < WINDOWS) {
            return;
        }
        List<Window> all = List.copyOf(windows);
        Window first = windows.remove();
        if (all.stream().anyMatch(window -> window.transferred || window.peers.size() < LEAST_PEERS)) {
            return;
        }
        double stable = windows.stream()
                        .mapToDouble(later ->
                                Sets.intersection(first.peers, later.peers).size())
                        .average()
                        .orElseThrow()
                / first.peers.size();
        long peers =
                all.stream().flatMap(window -> window.peers.stream()).distinct().count();
        double silent = 1
                - (double) all.stream()
                                .flatMap(window -> window.answering.stream())
                                .distinct()
                                .count()
                        / peers;
        if (stable >= STABLE_SHARE || silent >= SILENT_SHARE || peers >= CRAWLED_PEERS) {
            boolean confirmed = all.stream().allMatch(window -> window.confirmed);
            findings.accept(new Evidence(
                    host.getFirst(),
                    "peer-to-peer",
                    Evidence.Signal.CONTROL,
                    Optional.empty(),
                    confirmed,
                    host.getSecond(),
                    windows.getLast().since / 1000,
                    String.format(
                            Locale.ROOT,
                            "It contacted %d peers on high ports in three windows of %d s, and moved no data. It came back to %.0f%% of them, and %.0f%% never answered.",
                            peers,
                            settings.get().peerWindowSeconds,
                            100 * stable,
                            100 * silent),
                    Evidence.Plot.of(
                            "Peers of the first window, in each window",
                            all.stream()
                                    .mapToDouble(window -> Sets.intersection(first.peers, window.peers)
                                            .size()))));
        }
    }

    @RequiredArgsConstructor
    private static final class Window {
        final long since;
        final Set<IpAddress> peers = new HashSet<>();
        final Set<IpAddress> answering = new HashSet<>();
        final Set<Integer> ports = new HashSet<>();
        boolean transferred;
        boolean confirmed;

        void add(FlowRecord flow) {
            transferred |= flow.bytes >= TRANSFER_BYTES;
            confirmed |= Flows.isConfirmed(flow);
            if (ports.size() < LEAST_PEERS) {
                ports.add(flow.destinationPort);
            }
            if (peers.size() < MAX_PEERS) {
                peers.add(flow.destination);
                if (!Flows.hasFailed(flow)) {
                    answering.add(flow.destination);
                }
            }
        }
    }
}
