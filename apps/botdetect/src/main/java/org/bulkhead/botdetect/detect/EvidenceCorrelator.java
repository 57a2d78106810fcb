package org.bulkhead.botdetect.detect;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Ordering;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.botdetect.api.Evidence.Signal;
import org.bulkhead.botdetect.api.HostVerdict;
import org.bulkhead.botdetect.api.HostVerdict.Verdict;
import org.onlab.packet.IpAddress;

/** Makes the black and the grey list from the evidence against all hosts. */
public final class EvidenceCorrelator {
    public static final String NAME = "correlation";

    /** A server that so many hosts call is the vendor's or the site's own, unless a host also attacks. */
    private static final int POPULAR = 10;

    private final Multiset<IpAddress> callers = HashMultiset.create();
    private final Map<IpAddress, IpAddress> botOfServer = new HashMap<>();

    private EvidenceCorrelator() {}

    /** Bots come first. */
    public static List<HostVerdict> verdicts(Stream<Evidence> evidence) {
        Map<IpAddress, List<Evidence>> byHost = evidence.collect(Collectors.groupingBy(each -> each.host));
        EvidenceCorrelator network = new EvidenceCorrelator();
        byHost.forEach(network::add);
        return byHost.entrySet().stream()
                .flatMap(each -> network.verdictOf(each.getKey(), each.getValue()).stream())
                .sorted(Comparator.comparing((HostVerdict each) -> each.verdict).thenComparing(each -> each.address))
                .collect(Collectors.toList());
    }

    private void add(IpAddress host, List<Evidence> own) {
        own.stream()
                .filter(each -> each.signal == Signal.CONTROL)
                .flatMap(each -> each.peer.stream())
                .distinct()
                .forEach(server -> {
                    callers.add(server);
                    if (hasTwoSignals(own)) {
                        botOfServer.merge(
                                server, host, (one, other) -> Ordering.natural().min(one, other));
                    }
                });
    }

    private Optional<HostVerdict> verdictOf(IpAddress host, List<Evidence> own) {
        if (hasTwoSignals(own)) {
            return Optional.of(new HostVerdict(host, Verdict.BOT, own));
        }
        List<Evidence> kept = own.stream()
                .filter(each -> each.signal == Signal.ATTACK
                        || each.peer
                                .filter(server -> callers.count(server) >= POPULAR)
                                .isEmpty())
                .collect(Collectors.toList());
        // A bot also polls honest servers, so sharing one is a hint for the operator and no second signal.
        List<Evidence> hints = kept.stream()
                .filter(each -> each.signal == Signal.CONTROL
                        && each.peer.filter(botOfServer::containsKey).isPresent())
                .map(each -> new Evidence(
                        host,
                        NAME,
                        Signal.CONTROL,
                        each.peer,
                        false,
                        false,
                        each.time,
                        "The bot " + botOfServer.get(each.peer.get()) + " is in touch with " + each.peer.get()
                                + " too.",
                        Evidence.Plot.NONE))
                .collect(Collectors.toList());
        kept.addAll(hints);
        return kept.isEmpty() ? Optional.empty() : Optional.of(new HostVerdict(host, Verdict.SUSPECT, kept));
    }

    /** A forger could add the second to a host's honest polling, so both must be proven. */
    private static boolean hasTwoSignals(List<Evidence> own) {
        return own.stream()
                                .filter(Evidence::isProven)
                                .map(each -> each.signal)
                                .distinct()
                                .count()
                        > 1
                && own.stream().anyMatch(each -> each.confirmed);
    }
}
