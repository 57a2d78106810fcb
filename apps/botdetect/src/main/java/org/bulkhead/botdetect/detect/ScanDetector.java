package org.bulkhead.botdetect.detect;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import lombok.RequiredArgsConstructor;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.net.api.FlowRecord;
import org.onlab.packet.IpAddress;

/** Finds a host that tries many ports of one address, or one port of many, and mostly fails. It also finds one that mails the world. */
@RequiredArgsConstructor
final class ScanDetector {
    private static final long WINDOW = 3_600 * Flows.SECOND;
    private static final int MAX_SERIES = 200_000;
    /** Of all series together. */
    private static final int MAX_TRIES = 1_000_000;

    private static final int LEAST_FAILURES = 64;
    /** For a quick scan, as in Zeek's scan policy. */
    private static final long QUICK_WINDOW = 300 * Flows.SECOND;

    private static final int QUICK_PORTS = 15;
    private static final int QUICK_ADDRESSES = 25;
    private static final double FAILED_SHARE = 0.8;
    private static final int SMTP = 25;
    /** A desktop sends all its mail through one server. */
    private static final int LEAST_MAIL_SERVERS = 32;

    private final Consumer<Evidence> findings;
    private final Map<List<Object>, Tries> series =
            Flows.recent(MAX_TRIES, tries -> MAX_TRIES / MAX_SERIES + tries.all());

    /** Only TCP counts, since much honest UDP is never answered. A flow that the host had reason to try is no part of a sweep. */
    void onFlow(FlowRecord flow, boolean verified, boolean hadReason) {
        if (!Flows.isTcp(flow)) {
            return;
        }
        Tries ports = note(flow, verified, flow.destination, flow.destinationPort);
        if (ports.hasJustBecomeAScan(QUICK_PORTS, flow.start)) {
            reportScan(
                    flow,
                    verified,
                    Optional.of(flow.destination),
                    ports,
                    ports.all() + " ports of " + flow.destination);
        }
        if (hadReason && !Flows.isAnswered(flow)) {
            return;
        }
        Tries hosts = note(flow, verified, flow.destinationPort, flow.destination);
        if (hosts.hasJustBecomeAScan(QUICK_ADDRESSES, flow.start)) {
            reportScan(
                    flow, verified, Optional.empty(), hosts, Flows.service(flow) + " of " + hosts.all() + " addresses");
        }
        if (flow.destinationPort == SMTP && hosts.answered.size() == LEAST_MAIL_SERVERS && Flows.isAnswered(flow)) {
            findings.accept(new Evidence(
                    flow.source,
                    "spam",
                    Evidence.Signal.ATTACK,
                    Optional.empty(),
                    2 * hosts.confirmed > LEAST_MAIL_SERVERS,
                    verified,
                    flow.start / 1000,
                    "It connected to " + LEAST_MAIL_SERVERS + " mail servers within an hour.",
                    hosts.plot("mail server", hosts.answered)));
        }
    }

    void forget(IpAddress host) {
        series.keySet().removeIf(key -> key.get(0).equals(host));
    }

    private Tries note(FlowRecord flow, boolean verified, Object fixed, Object varied) {
        return series.compute(
                List.of(flow.source, fixed, verified),
                (key, old) -> (old == null || flow.start - old.since > WINDOW ? new Tries(flow.start) : old)
                        .add(flow, varied));
    }

    private void reportScan(FlowRecord flow, boolean verified, Optional<IpAddress> peer, Tries tries, String what) {
        findings.accept(new Evidence(
                flow.source,
                "scan",
                Evidence.Signal.ATTACK,
                peer,
                false,
                verified,
                flow.start / 1000,
                "It tried " + what + " within an hour, and " + tries.failed.size() + " did not accept.",
                tries.plot("failed attempt", tries.failed)));
    }

    @RequiredArgsConstructor
    private static final class Tries {
        /** The counts stop far above the thresholds. */
        private static final int MOST = 4 * LEAST_FAILURES;

        final long since;
        /** With when each was first tried. */
        final Map<Object, Long> failed = new HashMap<>(2);

        final Map<Object, Long> answered = new HashMap<>(2);
        int confirmed;
        private boolean reported;

        Tries add(FlowRecord flow, Object tried) {
            if (Flows.isAnswered(flow)) {
                failed.remove(tried);
                boolean first = answered.size() < MOST && answered.putIfAbsent(tried, flow.start) == null;
                confirmed += first && Flows.isConfirmed(flow) ? 1 : 0;
            } else if (Flows.hasFailed(flow) && !answered.containsKey(tried) && failed.size() < MOST) {
                failed.putIfAbsent(tried, flow.start);
            }
            return this;
        }

        int all() {
            return failed.size() + answered.size();
        }

        boolean hasJustBecomeAScan(int quick, long now) {
            boolean becomes = !reported
                    && failed.size() >= Math.max(quick, FAILED_SHARE * all())
                    && (failed.size() >= LEAST_FAILURES
                            || failed.values().stream()
                                            .filter(time -> now - time <= QUICK_WINDOW)
                                            .count()
                                    >= quick);
            reported |= becomes;
            return becomes;
        }

        Evidence.Plot plot(String noun, Map<Object, Long> times) {
            long first = Collections.min(times.values());
            return Evidence.Plot.of(
                    "Seconds from the first to each " + noun,
                    times.values().stream().sorted().mapToDouble(time -> (double) (time - first) / Flows.SECOND));
        }
    }
}
