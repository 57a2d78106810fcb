package org.bulkhead.botdetect.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.botdetect.api.FlowModel;
import org.bulkhead.net.api.FlowRecord;
import org.onlab.packet.IpAddress;

/** Finds a host most of whose flows the neural network takes for a bot's. */
@RequiredArgsConstructor
final class ModelDetector {
    private static final int WINDOW = 100;
    private static final double SHARE = 0.8;
    /** Flows to fewer targets are likely those that another detector has found, and so no second signal. */
    private static final int LEAST_ATTACK_TARGETS = 20;

    private static final int MAX_FLOWS = 500_000;

    private final Consumer<Evidence> findings;
    private final Map<List<Object>, List<Scored>> windows = Flows.recent(MAX_FLOWS, window -> 5 + window.size());

    void onFlow(FlowRecord flow, boolean verified, FlowModel model) {
        List<Object> key = List.of(flow.source, verified);
        List<Scored> window = windows.computeIfAbsent(key, any -> new ArrayList<>());
        window.add(new Scored(flow.destination, flow.destinationPort, model.score(flow)));
        if (window.size() == WINDOW) {
            examine(window, flow, verified);
            window.clear();
        }
        windows.put(key, window);
    }

    void forget(IpAddress host) {
        windows.keySet().removeIf(key -> key.get(0).equals(host));
    }

    private void examine(List<Scored> window, FlowRecord latest, boolean verified) {
        List<Scored> alike = window.stream().filter(each -> each.score > 0.5).collect(Collectors.toList());
        if (alike.size() >= SHARE * WINDOW) {
            long targets = alike.stream()
                    .map(each -> List.of(each.destination, each.port))
                    .distinct()
                    .count();
            findings.accept(new Evidence(
                    latest.source,
                    "model",
                    targets >= LEAST_ATTACK_TARGETS ? Evidence.Signal.ATTACK : Evidence.Signal.CONTROL,
                    Optional.empty(),
                    false,
                    verified,
                    latest.start / 1000,
                    "The neural network takes " + alike.size() + " of " + WINDOW
                            + " flows in a row for a bot's. They went to " + targets + " targets.",
                    Evidence.Plot.of("Each flow's score", window.stream().mapToDouble(each -> each.score))));
        }
    }

    @RequiredArgsConstructor
    private static final class Scored {
        final IpAddress destination;
        final int port;
        final double score;
    }
}
