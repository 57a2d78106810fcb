package org.bulkhead.isolation.engine;

import java.util.HashMap;
import java.util.Map;
import org.bulkhead.common.packet.Frame;
import org.bulkhead.common.packet.Frames;
import org.bulkhead.isolation.context.Context;
import org.bulkhead.isolation.model.Binding;
import org.bulkhead.isolation.model.Station;
import org.onlab.packet.IpAddress;

/** Lets IPv6 devices configure themselves from the policy's routers, and from no one else. */
final class RouterDiscovery {
    private final Parts parts;
    private final Context context;
    /** The link-local address under which each router advertises itself. */
    private final Map<Station, IpAddress> advertised = new HashMap<>();

    RouterDiscovery(Parts parts) {
        this.parts = parts;
        this.context = parts.context;
    }

    void onSolicitation(Binding sender, Frame frame) {
        if (parts.judge.isInQuarantine(sender)) {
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
        if (parts.judge.isInQuarantine(sender)) {
            return;
        }
        advertised.keySet().removeIf(station -> parts.bindings.at(station).isEmpty());
        advertised.put(sender.station, frame.source());
        boolean toAll = (frame.destinationMac().toBytes()[0] & 1) != 0;
        for (Binding device : toAll ? parts.bindings.all() : parts.bindings.withMac(frame.destinationMac())) {
            if (device != sender && device.station.vlan.equals(frame.vlan()) && !parts.judge.isInQuarantine(device)) {
                context.deliver(frame, device.station);
            }
        }
    }

    /** Of link-local addresses, only a router's is told. Its advertisement has given that away already. */
    void onLinkLocalQuestion(Binding asker, Frame question) {
        advertised.forEach((router, address) -> {
            boolean meant = address.equals(question.destination()) && router.vlan.equals(question.vlan());
            if (meant && !question.source().isZero() && !router.equals(asker.station)) {
                context.emit(asker.station.port, Frames.neighbourAnswer(question, router.mac, true));
            }
        });
    }

    private void passOn(Frame frame, Station to) {
        context.emit(to.port, frame.readdressed(frame.destinationMac(), to.vlan));
    }
}
