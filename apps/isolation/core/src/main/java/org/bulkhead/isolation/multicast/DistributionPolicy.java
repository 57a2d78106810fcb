package org.bulkhead.isolation.multicast;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Decision;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.EthernetRule;
import org.bulkhead.isolation.api.policy.FrameType;
import org.bulkhead.isolation.api.policy.NetworkService;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.flows.DistributionFlows;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.pipeline.FrameClass;
import org.bulkhead.isolation.pipeline.Receiver;
import org.bulkhead.isolation.routing.FirewallTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.net.api.MembershipReport;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;

/** Says who gets the frames that belong to no connection. */
@RequiredArgsConstructor
public final class DistributionPolicy implements DistributionFlows.ReceiverFinder {
    private final EngineContext context;
    private final Topology topology;
    private final FirewallTable firewalls;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;
    private final GroupMemberTable members;

    /** Its packets, if they are from a device's own address to a multicast or broadcast address. */
    static Optional<FiveTuple> streamOf(FrameClass frames) {
        return frames.packets.filter(packets -> !Frame.isLinkLocal(packets.source)
                && !packets.source.isZero()
                && !Frame.isLinkLocal(packets.destination));
    }

    static FrameType typeOf(FrameClass frames) {
        return Set.of(HeaderConstants.IPV4, HeaderConstants.IPV6, HeaderConstants.ARP)
                        .contains(frames.etherType)
                ? FrameType.LINK_LOCAL
                : FrameType.of(frames.etherType);
    }

    @Override
    public Optional<List<Receiver>> receiversOf(FrameClass frames, long now) {
        Optional<FiveTuple> stream = streamOf(frames);
        return bindings.at(frames.sender)
                .filter(this::isActive)
                .filter(sender -> stream.isEmpty()
                        || bindings.deviceFor(context.policy(), stream.get().source)
                                .equals(Optional.of(sender)))
                .flatMap(sender ->
                        stream.isPresent() ? ofStream(sender, frames, stream.get(), now) : ofFrames(sender, frames));
    }

    /** Whether the policy itself lets the sender send them, and not only audit mode. */
    boolean isInPolicy(FrameClass frames) {
        return streamOf(frames)
                .map(packets -> servicesOf(packets).stream().anyMatch(service -> service.isSentBy(packets.source)))
                .orElseGet(() -> !rulesFor(frames.sender.mac, typeOf(frames), frames.destination)
                        .isEmpty());
    }

    List<NetworkService> servicesOf(FiveTuple packets) {
        return context.policy().streamsTo(packets.destination).stream()
                .filter(service -> service.accepts(packets.protocol, packets.destinationPort))
                .collect(Collectors.toList());
    }

    /** Where a plain switch would send a frame: to the device with that address, or else to all other ports. */
    List<Receiver> asPlainSwitch(Station sender, MacAddress destination) {
        return !bindings.withMac(destination).isEmpty()
                ? withMac(sender, destination)
                : flood(sender, destination, port -> true);
    }

    /** The access ports that pass the filter. One with only devices in quarantine is left out. */
    List<Receiver> flood(Station sender, MacAddress destination, Predicate<List<Binding>> devicesOnPort) {
        Set<ConnectPoint> ofFirewalls = firewalls.wires().keySet();
        return topology.floodPorts().stream()
                .filter(port -> !port.equals(sender.port) && !ofFirewalls.contains(port))
                .filter(port -> {
                    List<Binding> devices = bindings.on(port);
                    return (devices.isEmpty() || !devices.stream().allMatch(evaluator::isInQuarantine))
                            && devicesOnPort.test(devices);
                })
                .map(port -> new Receiver(new Station(port, sender.vlan, destination), Decision.FOREVER))
                .collect(Collectors.toList());
    }

    boolean isActive(Binding device) {
        return bindings.isPresent(device) && !evaluator.isInQuarantine(device);
    }

    /** The Ethernet rules that let the one send to the other. */
    List<EthernetRule> rulesFor(MacAddress from, FrameType type, MacAddress to) {
        return context.policy().ethernetRules(type, from).stream()
                .filter(rule -> rule.to.isEmpty() || FrameType.isGroup(to) || rule.to.contains(to))
                .collect(Collectors.toList());
    }

    /** Each receiver gets a copy to its own MAC address, so that others on its port do not. */
    private Optional<List<Receiver>> ofStream(Binding sender, FrameClass frames, FiveTuple packets, long now) {
        Policy policy = context.policy();
        boolean audited = policy.audit.covers(packets.source, sender);
        boolean byJoining = MembershipReport.isNeededFor(packets.destination);
        List<NetworkService> services = servicesOf(packets);
        if (audited && (services.isEmpty() || !byJoining)) {
            return Optional.of(flood(frames.sender, frames.destination, port -> true));
        }
        services.removeIf(service -> !audited && !service.isSentBy(packets.source));
        if (services.isEmpty()) {
            return Optional.empty();
        }
        List<Receiver> receivers = new ArrayList<>();
        Stream<Binding> candidates = byJoining
                ? members.of(packets.destination).stream().flatMap(id -> bindings.find(id).stream())
                : bindings.all().stream();
        candidates
                .filter(device -> isActive(device) && !device.station.port.equals(sender.station.port))
                .forEach(device -> {
                    LongStream ends = policy.audit.covers(device)
                            ? LongStream.of(Decision.FOREVER)
                            : services.stream()
                                    .flatMap(service -> evaluator.entitlement(policy, device, service, now).stream())
                                    .mapToLong(decision -> decision.until);
                    ends.max().ifPresent(until -> receivers.add(new Receiver(device.station, until)));
                });
        return Optional.of(receivers);
    }

    private Optional<List<Receiver>> ofFrames(Binding sender, FrameClass frames) {
        List<EthernetRule> rules = rulesFor(sender.station.mac, typeOf(frames), frames.destination);
        if (context.policy().audit.covers(sender) || rules.stream().anyMatch(rule -> rule.to.isEmpty())) {
            return Optional.of(asPlainSwitch(frames.sender, frames.destination));
        }
        Stream<MacAddress> named = rules.stream()
                .flatMap(rule -> rule.to.stream())
                .filter(mac -> FrameType.isGroup(frames.destination) || mac.equals(frames.destination));
        return Optional.of(named.distinct()
                        .flatMap(mac -> withMac(frames.sender, mac).stream())
                        .map(receiver -> new Receiver(
                                new Station(receiver.station.port, receiver.station.vlan, frames.destination),
                                receiver.until))
                        .distinct()
                        .collect(Collectors.toList()))
                .filter(any -> !rules.isEmpty());
    }

    private List<Receiver> withMac(Station sender, MacAddress mac) {
        return bindings.withMac(mac).stream()
                .filter(device -> isActive(device)
                        && bindings.holdsMac(device)
                        && device.station.vlan.equals(sender.vlan)
                        && !device.station.port.equals(sender.port))
                .map(device -> new Receiver(device.station, Decision.FOREVER))
                .collect(Collectors.toList());
    }
}
