package org.bulkhead.isolation.packet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.access.PolicyEvaluator;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.api.policy.Router;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.identity.BindingTable;
import org.bulkhead.isolation.routing.Topology;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.onlab.packet.IpAddress;

/** Lets IPv6 devices configure themselves from the policy's routers, and from no one else. */
@RequiredArgsConstructor
public final class RouterDiscoveryRelay {
    private static final long FIRST_RETRY_MILLIS = 1_000;
    private static final long LAST_RETRY_MILLIS = 64_000;

    /** The link-local address under which each router advertises itself. */
    private final Map<Station, IpAddress> advertised = new HashMap<>();

    /** By the name of each router that has not advertised itself yet. */
    private final Map<String, Solicitation> solicited = new HashMap<>();

    private final EngineContext context;
    private final Topology topology;
    private final BindingTable bindings;
    private final PolicyEvaluator evaluator;

    /** Hosts keep their gateway through a restart here, and its next advertisement may be ten minutes away. */
    void tick(long now) {
        advertised.keySet().removeIf(station -> bindings.at(station).isEmpty());
        Set<String> silent = new HashSet<>();
        for (Router router : context.policy().routers) {
            if (router.addresses.stream().anyMatch(IpAddress::isIp6)
                    && topology.isUp(router.attachment.port)
                    && advertised.keySet().stream().noneMatch(router.attachment::admits)) {
                silent.add(router.name);
                Solicitation state = solicited.computeIfAbsent(router.name, any -> new Solicitation());
                if (now >= state.due) {
                    context.emit(router.attachment.port, FrameBuilder.routerSolicitation(router.attachment.vlan));
                    state.due = now + state.interval;
                    state.interval = Math.min(2 * state.interval, LAST_RETRY_MILLIS);
                }
            }
        }
        solicited.keySet().retainAll(silent);
    }

    void onSolicitation(Binding sender, Frame frame) {
        if (evaluator.isInQuarantine(sender)) {
            return;
        }
        context.policy().routers.stream()
                .map(router -> router.attachment)
                .filter(attachment -> attachment.vlan.equals(sender.station.vlan))
                .forEach(attachment -> passOn(frame, attachment.station()));
    }

    void onAdvertisement(Binding sender, Frame frame) {
        if (context.policy().routerAt(sender.station).isEmpty()) {
            context.alert("spoofing", sender.station, "advertised itself as a router, which the policy does not list");
            return;
        }
        if (evaluator.isInQuarantine(sender)) {
            return;
        }
        advertised.put(sender.station, frame.source());
        boolean toAll = (frame.destinationMac().toBytes()[0] & 1) != 0;
        for (Binding device : toAll ? bindings.all() : bindings.withMac(frame.destinationMac())) {
            if (device != sender && device.station.vlan.equals(frame.vlan()) && !evaluator.isInQuarantine(device)) {
                context.deliver(frame, device.station);
            }
        }
    }

    /** Of link-local addresses, only a router's is told. Its advertisement has given that away already. */
    void onLinkLocalRequest(Binding requester, Frame request) {
        advertised.forEach((router, address) -> {
            boolean meant = address.equals(request.destination()) && router.vlan.equals(request.vlan());
            if (meant && !request.source().isZero() && !router.equals(requester.station)) {
                context.emit(requester.station.port, FrameBuilder.neighbourReply(request, router.mac, true));
            }
        });
    }

    private void passOn(Frame frame, Station to) {
        context.emit(to.port, frame.readdressed(frame.destinationMac(), to.vlan));
    }

    private static final class Solicitation {
        long due;
        long interval = FIRST_RETRY_MILLIS;
    }
}
