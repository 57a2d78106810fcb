package org.bulkhead.botdetect.response;

import com.google.common.cache.CacheBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.botdetect.api.BotdetectSettings.QuarantineScope;
import org.bulkhead.botdetect.api.Dismissal;
import org.bulkhead.botdetect.api.Evidence;
import org.bulkhead.botdetect.api.Evidence.Signal;
import org.bulkhead.botdetect.api.HostVerdict;
import org.bulkhead.botdetect.api.HostVerdict.Verdict;
import org.bulkhead.botdetect.api.ListedHost;
import org.bulkhead.botdetect.detect.BotDetector;
import org.bulkhead.botdetect.detect.EvidenceCorrelator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.net.api.Frame;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.CachedRecords;
import org.bulkhead.telemetry.api.AttributedFlow;
import org.bulkhead.telemetry.api.AttributedFlow.SourceCheck;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Turns the evidence into the lists, and the lists into quarantines. One thread at a time may use it. */
public final class BotResponder {
    private static final Actor ACTOR = new Actor("botdetect", "controller");
    private static final long EVIDENCE_MILLIS = TimeUnit.DAYS.toMillis(1);
    private static final int MAX_ADDRESSES = 200_000;
    private static final int MAX_DISMISSALS = 10_000;

    public final BotDetector detector = new BotDetector();

    private final IsolationService isolation;
    private final CachedRecords<ListedHost> hosts;
    private final CachedRecords<Dismissal> dismissals;
    private final Consumer<AuditEvent> audit;
    /** The device whose flows each address's evidence rests on. */
    private final Map<IpAddress, MacAddress> devices = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MAX_ADDRESSES)
            .<IpAddress, MacAddress>build()
            .asMap();

    public BotResponder(
            IsolationService isolation,
            CachedRecords<ListedHost> hosts,
            CachedRecords<Dismissal> dismissals,
            Consumer<AuditEvent> audit) {
        this.isolation = isolation;
        this.hosts = hosts;
        this.dismissals = dismissals;
        this.audit = audit;
        detector.networks(isolation.policy().networks);
        hosts.all().forEach(host -> {
            host.device.ifPresent(device -> devices.put(host.address, device));
            host.evidence.stream()
                    .filter(each -> !each.detector.equals(EvidenceCorrelator.NAME))
                    .forEach(detector::note);
        });
    }

    public void onFlow(AttributedFlow flow) {
        if (flow.sourceCheck == SourceCheck.FORGED || flow.estimated) {
            return;
        }
        noteDevice(flow.source, flow.device);
        boolean verified = flow.sourceCheck == SourceCheck.VERIFIED;
        boolean open = flow.outcome == FlowRecord.Outcome.ANSWERED
                && (flow.tcpFlags & (Frame.SYN | Frame.FIN | Frame.RST)) == Frame.SYN;
        if (flow.continued || open) {
            detector.onLongFlow(flow.toRecord(), verified);
        } else {
            detector.onFlow(flow.toRecord(), verified);
        }
    }

    /** Call it about once a second. */
    public void review(QuarantineScope scope, long now) {
        detector.networks(isolation.policy().networks);
        forgetReleased();
        Set<IpAddress> held = hosts.all()
                .filter(host -> host.quarantined)
                .map(host -> host.address)
                .collect(Collectors.toSet());
        Set<IpAddress> honest =
                dismissals.all().flatMap(each -> each.servers.stream()).collect(Collectors.toSet());
        detector.discard(
                each -> !held.contains(each.host) && (now - each.time > EVIDENCE_MILLIS || isDismissed(each, honest)));
        List<HostVerdict> verdicts = EvidenceCorrelator.verdicts(detector.evidence());
        Set<IpAddress> listed =
                verdicts.stream().map(verdict -> verdict.address).collect(Collectors.toSet());
        hosts.all()
                .filter(host -> !listed.contains(host.address))
                .forEach(host -> hosts.remove(host.address.toString()));
        verdicts.forEach(verdict -> update(verdict, scope, now));
    }

    public ListedHost host(IpAddress address) {
        return hosts.find(address.toString())
                .orElseThrow(() -> ApiException.notFound("address: " + address + " is neither a bot nor a suspect"));
    }

    public Dismissal dismiss(Dismissal.DismissalRequest request, Actor actor, long now) {
        ListedHost host = host(request.address);
        String id = idOf(host.address);
        Optional<Dismissal> earlier = dismissals.find(id);
        if (earlier.isEmpty() && dismissals.size() >= MAX_DISMISSALS) {
            throw ApiException.conflict(
                    "address: there are " + MAX_DISMISSALS + " dismissals already, which is the limit");
        }
        if (host.quarantined && quarantined().contains(host.device.orElseThrow())) {
            isolation.release(host.device.orElseThrow(), actor);
        }
        Dismissal dismissal = new Dismissal(
                id,
                host.address,
                actor.name,
                now,
                request.note,
                union(
                        earlier.map(each -> each.servers),
                        host.evidence.stream().flatMap(each -> serverOf(each).stream())),
                union(
                        earlier.map(each -> each.detectors),
                        host.evidence.stream()
                                .filter(each -> serverOf(each).isEmpty())
                                .map(each -> each.detector)));
        dismissals.put(id, dismissal);
        forget(host.address);
        return dismissal;
    }

    public void removeDismissal(Dismissal dismissal) {
        dismissals.remove(dismissal.id);
        Stream.concat(
                        Stream.of(dismissal.address),
                        devices.keySet().stream()
                                .filter(address -> idOf(address).equals(dismissal.id)))
                .collect(Collectors.toSet())
                .forEach(detector::forgetScans);
    }

    /** An address that has gone to another device must not bring its past along. */
    private void noteDevice(IpAddress address, MacAddress device) {
        MacAddress before = device == null ? null : devices.put(address, device);
        if (before != null && !before.equals(device)) {
            forget(address);
        }
    }

    private void forget(IpAddress address) {
        detector.forget(address);
        hosts.remove(address.toString());
    }

    /** The old evidence would undo an operator's release at once. */
    private void forgetReleased() {
        if (hosts.all().anyMatch(host -> host.quarantined)) {
            Set<MacAddress> held = quarantined();
            hosts.all()
                    .filter(host -> host.quarantined && !held.contains(host.device.orElseThrow()))
                    .forEach(host -> forget(host.address));
        }
    }

    private Set<MacAddress> quarantined() {
        return isolation.quarantines().stream()
                .filter(each -> each.by.equals(ACTOR.name))
                .map(each -> each.mac)
                .collect(Collectors.toSet());
    }

    private boolean isDismissed(Evidence evidence, Set<IpAddress> honestServers) {
        return serverOf(evidence)
                .map(honestServers::contains)
                .orElseGet(() -> dismissals
                        .find(idOf(evidence.host))
                        .filter(each -> each.detectors.contains(evidence.detector))
                        .isPresent());
    }

    private String idOf(IpAddress address) {
        return Optional.ofNullable(devices.get(address)).map(Addresses::format).orElse(address.toString());
    }

    private void update(HostVerdict verdict, QuarantineScope scope, long now) {
        Optional<ListedHost> before = hosts.find(verdict.address.toString());
        boolean quarantined = before.filter(old -> old.quarantined).isPresent();
        boolean due = !quarantined
                && (scope != QuarantineScope.NOBODY && verdict.verdict == Verdict.BOT
                        || scope == QuarantineScope.SUSPECTS
                                && verdict.evidence.stream().anyMatch(Evidence::isProven));
        if (before.filter(old -> old.verdict == verdict.verdict
                        && old.evidence.equals(verdict.evidence)
                        && old.spared.isPresent() == due)
                .isPresent()) {
            return;
        }
        Optional<Binding> holder = isolation
                .holderOf(verdict.address)
                .filter(found ->
                        found.station.mac.equals(devices.computeIfAbsent(verdict.address, any -> found.station.mac)));
        ListedHost host = new ListedHost(
                verdict.address,
                verdict.verdict,
                Optional.ofNullable(devices.get(verdict.address)),
                holder.flatMap(Binding::user),
                before.map(old -> old.since).orElse(now),
                quarantined,
                Optional.empty(),
                verdict.evidence);
        if (before.filter(old -> old.verdict == verdict.verdict).isEmpty()) {
            audit.accept(new AuditEvent(
                            AuditEvent.Stream.ALERTS,
                            verdict.verdict.toString(),
                            ACTOR,
                            verdict.address + " is a " + verdict.verdict + ": " + sentences(verdict.evidence))
                    .with("address", verdict.address)
                    .withAny("user", host.user));
        }
        hosts.put(verdict.address.toString(), due ? quarantine(host, holder) : host);
    }

    private ListedHost quarantine(ListedHost host, Optional<Binding> holder) {
        Policy policy = isolation.policy();
        if (holder.isEmpty()) {
            return host.withSpared(Optional.of("no device on a switch holds the address, or another has taken it"));
        }
        // Cutting these off would be an outage for everybody, which is for a person to decide.
        if (holder.get().addresses().stream()
                .anyMatch(address -> policy.routerWith(address).isPresent()
                        || policy.dhcpServers.contains(address)
                        || policy.servicesAt(address).stream()
                                .anyMatch(service -> service.addresses.contains(address.toIpPrefix())))) {
            return host.withSpared(Optional.of("it is a router, a DHCP server or a service of the policy"));
        }
        if (isolation.quarantines().stream()
                .anyMatch(each -> each.mac.equals(holder.get().station.mac) && !each.by.equals(ACTOR.name))) {
            return host.withSpared(Optional.of("an operator has quarantined it already"));
        }
        if (!quarantined().contains(holder.get().station.mac)) {
            isolation.quarantine(
                    host.address, "This device behaves like a bot. " + sentences(host.evidence), true, ACTOR);
        }
        return host.withQuarantined(true);
    }

    /** One for each signal. */
    private static String sentences(List<Evidence> evidence) {
        return Stream.of(Signal.values())
                .flatMap(
                        signal -> evidence.stream()
                                .filter(each -> each.signal == signal)
                                .max(Comparator.comparing(Evidence::isProven))
                                .stream())
                .map(each -> each.text)
                .collect(Collectors.joining(" "));
    }

    private static Optional<IpAddress> serverOf(Evidence evidence) {
        return evidence.peer.filter(any -> evidence.signal == Signal.CONTROL);
    }

    private static <T> List<T> union(Optional<List<T>> earlier, Stream<T> more) {
        return Stream.concat(earlier.orElse(List.of()).stream(), more)
                .distinct()
                .collect(Collectors.toList());
    }
}
