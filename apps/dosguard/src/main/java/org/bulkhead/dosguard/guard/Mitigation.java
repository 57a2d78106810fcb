package org.bulkhead.dosguard.guard;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.count.Headers;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.ConnectPoint;

/** The response to one sender's flood. Once it has ended, it is the record of an incident. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Mitigation {
    public enum Action {
        METER,
        DROP;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final long id;
    final Sender sender;
    final long started;
    final boolean observed;

    Action action;
    Signal signal;
    List<Match> matches = List.of();
    List<Match> samples = List.of();
    /** Flows a second when it last changed, and the count and threshold of its signal then. */
    double rate;

    double count;
    double threshold;
    /** Packets a second that its meter lets through, and in one burst. */
    volatile long meterRate;

    volatile long meterBurst;
    long droppedAt;
    long holdMillis;
    int offence;
    long lastActive;
    long packets;
    /** Those of its packets that reached the controller in this window. */
    int arrivals;

    long ended;
    String endedBy;

    public ConnectPoint port() {
        return sender.port.point;
    }

    public Action action() {
        return action;
    }

    public List<Match> matches() {
        return matches;
    }

    public boolean isOnlyOfLinkDiscovery() {
        return matches.stream().allMatch(Match::isLinkDiscovery);
    }

    public long meterRate() {
        return meterRate;
    }

    public long meterBurst() {
        return meterBurst;
    }

    public boolean isActive() {
        return endedBy == null;
    }

    boolean drops(Headers frame) {
        for (int i = 0; action == Action.DROP && i < matches.size(); i++) {
            if (matches.get(i).covers(frame)) {
                return true;
            }
        }
        return false;
    }

    /** A sentence for the audit log. */
    public String describe() {
        String what = matches.stream().map(Match::toString).collect(Collectors.joining(" or "));
        String verb = action == Action.DROP ? "drop" : "meter";
        if (!isActive()) {
            return "mitigation " + id + " on " + port() + " ended: " + endedBy;
        }
        return (observed ? "would " + verb : action == Action.DROP ? "dropping" : "metering") + " " + what + " on "
                + port();
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("id", Long.toString(id))
                .put("port", port().toString())
                .put("action", action.toString())
                .put("signal", signal.toString())
                .put("observed", observed)
                .put("active", isActive())
                .put("started", Json.time(started))
                .put("dropped", action == Action.DROP ? Json.time(droppedAt) : null)
                .put("expires", isActive() ? Json.time(lastActive + holdMillis) : null)
                .put("ended", isActive() ? null : Json.time(ended))
                .put("endedBy", endedBy)
                .put("offence", offence)
                .put("holdSeconds", holdMillis / 1000)
                .put("rate", Math.round(rate))
                .put("count", Math.round(count))
                .put("threshold", Math.round(threshold))
                .put("packets", packets);
        json.set("fields", Json.array(matches, Match::toJson));
        json.set("samples", Json.array(samples, Match::toJson));
        return json;
    }
}
