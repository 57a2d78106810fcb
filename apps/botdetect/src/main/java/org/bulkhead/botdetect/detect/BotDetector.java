package org.bulkhead.botdetect.detect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lombok.Setter;
import org.bulkhead.botdetect.api.BotdetectSettings;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.botdetect.api.FlowModel;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.Protocol;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** Runs the detectors over a network's flows, which must come in about the order of their starts, and keeps what they find. */
public final class BotDetector {
    private static final int MAX_HOSTS = 10_000;
    private static final int MAX_RESOLVERS = 100_000;
    private static final int MAX_EVIDENCE = 10;
    private static final int DNS = 53;
    private static final Set<Integer> WEB = Set.of(80, 443);

    @Setter
    private BotdetectSettings settings = new BotdetectSettings();
    /** With none, the site's hosts are those that have a private address or use DNS. */
    @Setter
    private List<IpPrefix> networks = List.of();

    @Setter
    private Optional<FlowModel> model = Optional.empty();

    private final Map<IpAddress, Map<List<Object>, Evidence>> evidence = Flows.recent(MAX_HOSTS);
    private final Map<IpAddress, Boolean> resolving = Flows.recent(MAX_RESOLVERS);
    private final BeaconDetector beacons = new BeaconDetector(this::note, () -> settings);
    private final ScanDetector scans = new ScanDetector(this::note);
    private final PeerDetector peers = new PeerDetector(this::note, () -> settings);
    private final IrcDetector irc = new IrcDetector(this::note);
    private final ModelDetector scores = new ModelDetector(this::note);

    /** Whether the detectors take it. */
    public static boolean isExamined(FlowRecord flow) {
        return flow.connection().isPresent() && Flows.isRouted(flow.source) && Flows.isRouted(flow.destination);
    }

    /** A flow is verified if its source address is known not to be forged. Others are kept apart from those. */
    public void onFlow(FlowRecord flow, boolean verified) {
        if (!isExamined(flow) || !networks.isEmpty() && !isListed(flow.source)) {
            return;
        }
        if (flow.destinationPort == DNS && !Flows.hasFailed(flow)) {
            resolving.put(flow.source, true);
        }
        boolean outside = isOutside(flow.destination);
        // A device that has no access to the Internet yet keeps trying the web servers of all its programs.
        if (outside && WEB.contains(flow.destinationPort) && Flows.hasFailed(flow)) {
            return;
        }
        scans.onFlow(flow, verified, peers.wasLookedUp(flow) || outside && peers.isToAPeer(flow, verified));
        model.ifPresent(network -> scores.onFlow(flow, verified, network));
        // Monitoring and backups call by the clock too, but inside the site.
        if (outside) {
            peers.onFlow(flow, verified);
            if (!peers.isFileSharing(flow, verified)) {
                beacons.onFlow(flow, verified);
            }
        }
    }

    /** A part of a flow that lasts. It is no call and no attempt, but it may show that the host moves data. */
    public void onLongFlow(FlowRecord part, boolean verified) {
        if (isExamined(part) && isOutside(part.destination) && isListed(part.source)) {
            peers.onFlow(part, verified);
        }
    }

    /** What a DNS server has sent to a host, or any server on a TCP connection that the host opened. */
    public void onPayload(FiveTuple packet, byte[] payload, long micros) {
        if (packet.protocol == Protocol.TCP) {
            irc.onSegment(packet.destination, packet.source, payload, micros);
        } else if (packet.sourcePort == DNS) {
            DnsAnswers.addresses(payload).forEach(answer -> peers.onLookUp(packet.destination, answer));
        }
    }

    /** After the last flow of a trace. */
    public void finish() {
        peers.finish();
    }

    /** Against the site's hosts. */
    public Stream<Evidence> evidence() {
        return evidence.entrySet().stream()
                .filter(each -> networks.isEmpty()
                        ? Flows.isPrivate(each.getKey()) || resolving.containsKey(each.getKey())
                        : isListed(each.getKey()))
                .flatMap(each -> each.getValue().values().stream());
    }

    /** Keeps the latest word on each subject. Each signal has room of its own, and so has what is proven. */
    public void note(Evidence news) {
        Map<List<Object>, Evidence> own = evidence.computeIfAbsent(news.host, any -> new LinkedHashMap<>());
        List<Object> subject = List.of(news.detector, news.peer, news.isProven());
        if (own.containsKey(subject)
                || own.values().stream()
                                .filter(each -> each.signal == news.signal && each.isProven() == news.isProven())
                                .count()
                        < MAX_EVIDENCE) {
            own.put(subject, news);
        }
    }

    public void discard(Predicate<Evidence> which) {
        evidence.values().forEach(own -> own.values().removeIf(which));
        evidence.values().removeIf(Map::isEmpty);
    }

    /** A scan is reported once an hour. After this, one whose evidence was discarded is reported anew. */
    public void forgetScans(IpAddress host) {
        scans.forget(host);
    }

    /** The host starts afresh. */
    public void forget(IpAddress host) {
        evidence.remove(host);
        beacons.forget(host);
        scans.forget(host);
        peers.forget(host);
        scores.forget(host);
    }

    private boolean isOutside(IpAddress address) {
        return !Flows.isPrivate(address) && !isListed(address);
    }

    private boolean isListed(IpAddress address) {
        return networks.stream().anyMatch(network -> network.contains(address));
    }
}
