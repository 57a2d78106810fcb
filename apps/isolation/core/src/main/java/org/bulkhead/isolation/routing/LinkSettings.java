package org.bulkhead.isolation.routing;

import com.google.common.collect.Maps;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.LinkChange;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.Repository;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.ApiException;
import org.onosproject.net.ConnectPoint;

/** The speed of each link, and which are drained. */
public final class LinkSettings {
    /** For ports that report no speed. */
    private static final long ASSUMED_KBPS = 1_000_000;

    private final EngineContext context;
    private final Topology topology;
    private final Repository<LinkSetting> records;
    private final Map<ConnectPoint, LinkSetting> settings = new HashMap<>();
    private final Map<ConnectPoint, Long> portSpeeds = new HashMap<>();

    public LinkSettings(EngineContext context, Topology topology, Repository<LinkSetting> records) {
        this.context = context;
        this.topology = topology;
        this.records = records;
        records.load().forEach(setting -> settings.put(setting.port, setting));
        tellTopology();
    }

    public void setPortSpeed(ConnectPoint port, long kbps) {
        portSpeeds.put(port, kbps);
    }

    public LinkSetting at(ConnectPoint port) {
        return endsOf(port)
                .map(settings::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(new LinkSetting(port, false, 0));
    }

    /** The operator's figure, or else that of the slower end. */
    public long speedAt(ConnectPoint port) {
        long set = at(port).speedKbps;
        return set > 0
                ? set
                : endsOf(port)
                        .mapToLong(end -> portSpeeds.getOrDefault(end, 0L))
                        .filter(kbps -> kbps > 0)
                        .min()
                        .orElse(ASSUMED_KBPS);
    }

    public void change(ConnectPoint port, LinkChange change, Actor actor) {
        if (!topology.accepted().containsKey(port) && !settings.containsKey(port)) {
            throw ApiException.notFound("port: no link is accepted at " + port);
        }
        LinkSetting old = at(port);
        LinkSetting next = new LinkSetting(
                old.port,
                Objects.requireNonNullElse(change.drained, old.drained),
                Objects.requireNonNullElse(change.speedKbps, old.speedKbps));
        if (next.drained && !old.drained && topology.isOnlyWay(port)) {
            throw ApiException.conflict("port: no other path joins the two switches of the link at " + port);
        }
        if (next.drained || next.speedKbps > 0) {
            settings.put(next.port, next);
            records.save(next);
        } else if (settings.remove(old.port) != null) {
            records.delete(old);
        }
        tellTopology();
        if (next.drained != old.drained) {
            context.audit(AuditEvent.change(
                    "trunk", actor, (next.drained ? "drained" : "stopped draining") + " the link at " + port));
        }
        if (next.speedKbps != old.speedKbps) {
            context.audit(AuditEvent.change(
                    "trunk",
                    actor,
                    "set the speed of the link at " + port + " to "
                            + (next.speedKbps == 0 ? "that of its ports" : next.speedKbps + " kbit/s")));
        }
    }

    private Stream<ConnectPoint> endsOf(ConnectPoint port) {
        return Stream.concat(
                Stream.of(port), Stream.ofNullable(topology.accepted().get(port)));
    }

    private void tellTopology() {
        topology.setDrained(
                Maps.filterValues(settings, setting -> setting.drained).keySet());
    }
}
