package org.bulkhead.isolation.api.policy;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.Inspection;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.northbound.api.Addresses;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** Something that devices may be allowed to connect to. */
public final class NetworkService {
    /** In {@link #groups}, stands for every user who can sign in. */
    public static final String EVERYONE = "*";

    static final int FEW_TARGETS = 32;

    public final String name;
    public final String description;
    public final List<IpPrefix> addresses;
    /** In lower case. One that begins with {@code *.} stands for all names below the rest. */
    public final List<String> hostnames;
    /** Of a stream, which goes from these to its addresses. A device that may use it receives it. */
    public final List<IpPrefix> senders;

    public final Set<Protocol> protocols;
    public final List<PortRange> ports;
    public final Optional<Attachment> attachment;
    /** The name of the router that it is behind. */
    public final Optional<String> router;
    /** Whose members may enable it in the portal. It includes the standing groups. */
    public final List<String> groups;
    /** A member of one of these groups must approve that, unless there are none. */
    public final List<String> approvers;
    /** Whose members have it from sign-in, with no approval. */
    public final List<String> standingGroups;

    public final List<String> bundles;
    /** The longest that a user may enable it for. Operators are not bound by this. */
    public final int maxSeconds;

    /** Whether a user must have shown a second factor to enable it. */
    public final boolean secondFactor;
    /** A user must have signed in within this time to enable it. */
    public final Optional<Integer> recentSignInSeconds;

    public final Inspection inspection;
    /** Whether its rules are placed with the grant, for any client port. */
    public final boolean proactive;
    /** The name of its {@link QosClass}. */
    public final Optional<String> qosClass;

    public final Optional<ProtocolHelper> helper;

    /** Also if its senders are a set that is empty. */
    private final boolean isStream;

    NetworkService(ServiceDocument document, List<IpPrefix> addresses, List<IpPrefix> senders) {
        name = document.name;
        description = document.description;
        this.addresses = addresses;
        this.senders = senders;
        isStream = !document.senders.isEmpty();
        hostnames = List.copyOf(document.hostnames);
        helper = Optional.ofNullable(document.helper);
        protocols = ImmutableSet.copyOf(document.protocols);
        ports = List.copyOf(document.ports);
        attachment =
                Optional.ofNullable(document.attachment).map(port -> Attachment.of(port, document.vlan, document.mac));
        router = Optional.ofNullable(document.router);
        groups = ImmutableSet.copyOf(Iterables.concat(document.groups, document.standingGroups))
                .asList();
        approvers = List.copyOf(document.approvers);
        standingGroups = List.copyOf(document.standingGroups);
        bundles = List.copyOf(document.bundles);
        maxSeconds = document.maxSeconds;
        secondFactor = document.secondFactor;
        recentSignInSeconds = Optional.ofNullable(document.recentSignInSeconds);
        inspection = Objects.requireNonNullElse(document.inspection, Inspection.NONE);
        proactive = document.proactive;
        qosClass = Optional.ofNullable(document.qosClass);
    }

    public boolean accepts(Protocol protocol, int port) {
        if (!protocols.contains(protocol)) {
            return false;
        }
        for (PortRange range : ports) {
            if (range.contains(port) && range.isFor(protocol)) {
                return true;
            }
        }
        return !protocol.hasPorts();
    }

    /** Whether each of its addresses, protocols and ports can have flows of its own. */
    public boolean hasFewTargets() {
        long perAddress = protocols.stream()
                .flatMap(this::portsOf)
                .mapToLong(range -> range.last - range.first + 1)
                .sum();
        return perAddress * addresses.size() <= FEW_TARGETS
                && addresses.stream().allMatch(Addresses::isSingle);
    }

    /** A protocol without ports has the one port 0. */
    public Stream<PortRange> portsOf(Protocol protocol) {
        if (!protocols.contains(protocol)) {
            return Stream.empty();
        }
        return protocol.hasPorts()
                ? ports.stream().filter(range -> range.isFor(protocol))
                : Stream.of(new PortRange(0, 0));
    }

    public boolean isSentBy(IpAddress source) {
        return senders.stream().anyMatch(prefix -> prefix.contains(source));
    }

    public boolean isStream() {
        return isStream;
    }

    /** For a service with few targets: each of them that the source can reach, from any client port. */
    public List<FiveTuple> targetsFrom(IpAddress source) {
        List<FiveTuple> all = new ArrayList<>();
        for (IpPrefix prefix : addresses) {
            for (Protocol protocol : prefix.version() == source.version() ? protocols : Set.<Protocol>of()) {
                portsOf(protocol)
                        .flatMapToInt(range -> IntStream.rangeClosed(range.first, range.last))
                        .forEach(port ->
                                all.add(new FiveTuple(protocol, source, 0, prefix.address(), port).fromAnyPort()));
            }
        }
        return all;
    }

    /** Keeps a wide prefix, such as all of the Internet, from covering devices that are somewhere else. */
    public boolean isAt(AddressLocation location) {
        if (isStream()) {
            return false;
        }
        if (router.isPresent()) {
            return router.equals(location.router.map(behind -> behind.name));
        }
        return attachment.isEmpty()
                || location.router.isEmpty()
                        && location.attachment
                                .filter(attachment.get()::agreesWith)
                                .isPresent();
    }
}
