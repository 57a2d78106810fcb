package org.bulkhead.botdetect.detect;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.stat.StatUtils;
import org.bulkhead.botdetect.api.BotdetectSettings;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.net.api.FlowRecord;
import org.onlab.packet.IpAddress;

/** Finds short, small calls that a host makes to one outside server by the clock. */
@RequiredArgsConstructor
final class BeaconDetector {
    private static final int LEAST_CALLS = 20;
    private static final int MOST_CALLS = 160;
    /** Of all series together. Each series counts as five more. */
    private static final int MAX_CALLS = 1_000_000;

    /** Flows this close together are one call. */
    private static final double CALL_SECONDS = 0.5;

    /** Asking for orders takes a TLS handshake and little else. */
    private static final long MOST_BYTES = 20_000;

    /** DNS, DHCP, mail boxes, NTP, NetBIOS, SNMP, syslog and STUN, all of which ask by the clock. */
    private static final Set<Integer> POLLING_PORTS =
            Set.of(53, 67, 110, 123, 137, 138, 143, 161, 514, 853, 993, 995, 3478);

    private final Consumer<Evidence> findings;
    private final Supplier<BotdetectSettings> settings;
    private final Map<List<Object>, List<Call>> series = Flows.recent(MAX_CALLS, calls -> 5 + calls.size());

    /** Takes flows to outside addresses. */
    void onFlow(FlowRecord flow, boolean verified) {
        if (POLLING_PORTS.contains(flow.destinationPort)) {
            return;
        }
        List<Object> key = List.of(flow.source, flow.destination, flow.protocol, flow.destinationPort, verified);
        List<Call> calls = series.computeIfAbsent(key, any -> new ArrayList<>(1));
        Call call = new Call(flow);
        if (!calls.isEmpty() && call.time - Iterables.getLast(calls).time < CALL_SECONDS) {
            return;
        }
        calls.add(call);
        series.put(key, calls);
        if (calls.size() >= LEAST_CALLS && calls.size() % (LEAST_CALLS / 2) == 0) {
            examine(calls, flow, verified);
        }
        if (calls.size() == MOST_CALLS) {
            calls.subList(0, MOST_CALLS / 2).clear();
        }
    }

    void forget(IpAddress host) {
        series.keySet().removeIf(key -> key.get(0).equals(host));
    }

    private void examine(List<Call> calls, FlowRecord latest, boolean verified) {
        double[] times = calls.stream().mapToDouble(call -> call.time).toArray();
        double bytes = median(calls, call -> call.bytes);
        if (times[times.length - 1] - times[0] < settings.get().beaconSeconds || bytes > MOST_BYTES) {
            return;
        }
        OptionalDouble byGaps = Periodicity.byGaps(times);
        OptionalDouble period = byGaps.isPresent() ? byGaps : Periodicity.bySpectrum(times);
        long answered = calls.stream().filter(call -> call.answered).count();
        // Chat and file sync hold each connection open until the next, and so wait for news.
        boolean waits = 2 * answered > calls.size() && median(calls, call -> call.seconds) > period.orElse(0) / 2;
        if (period.isPresent() && !waits) {
            findings.accept(new Evidence(
                    latest.source,
                    byGaps.isPresent() ? "beacon" : "spectrum",
                    Evidence.Signal.CONTROL,
                    Optional.of(latest.destination),
                    2 * calls.stream().filter(call -> call.confirmed).count() > calls.size(),
                    verified,
                    latest.start / 1000,
                    String.format(
                            Locale.ROOT,
                            "It calls %s on %s about every %.1f s, with about %.0f bytes. Of its last %d calls, %d were answered.",
                            latest.destination,
                            Flows.service(latest),
                            period.getAsDouble(),
                            bytes,
                            calls.size(),
                            answered),
                    Evidence.Plot.of(
                            "Seconds between calls",
                            IntStream.range(1, times.length).mapToDouble(i -> times[i] - times[i - 1]))));
        }
    }

    private static double median(List<Call> calls, ToDoubleFunction<Call> figure) {
        return StatUtils.percentile(calls.stream().mapToDouble(figure).toArray(), 50);
    }

    private static final class Call {
        final double time;
        final float seconds;
        final float bytes;
        final boolean answered;
        final boolean confirmed;

        Call(FlowRecord flow) {
            time = (double) flow.start / Flows.SECOND;
            seconds = (float) flow.durationMicros / Flows.SECOND;
            bytes = flow.bytes;
            answered = Flows.isAnswered(flow);
            confirmed = Flows.isConfirmed(flow);
        }
    }
}
