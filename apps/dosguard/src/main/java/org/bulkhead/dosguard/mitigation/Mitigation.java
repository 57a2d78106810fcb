package org.bulkhead.dosguard.mitigation;

import com.google.common.collect.Lists;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import lombok.AccessLevel;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import org.bulkhead.dosguard.api.FloodSignal;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.api.Incident.Action;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.runtime.api.Json;
import org.onosproject.net.ConnectPoint;

/** The response to one sender's flood. An {@link Incident} is a snapshot of it. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Mitigation {

    public final long id;
    final Sender sender;
    final long started;
    final boolean observed;

    @Getter
    Action action;

    FloodSignal signal;
    List<FloodMatch> matches = List.of();
    List<FloodMatch> samples = List.of();
    /** Flows a second when it last changed, and the count and threshold of its signal then. */
    double rate;

    double count;
    double threshold;
    /** Packets a second that its meter lets through, and in one burst. */
    @Getter
    volatile long meterRate;

    @Getter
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

    public boolean isOnlyOfLinkDiscovery() {
        return matches.stream().allMatch(FloodMatch::isLinkDiscovery);
    }

    public boolean isActive() {
        return endedBy == null;
    }

    boolean drops(FrameHeaders frame) {
        for (int i = 0; action == Action.DROP && i < matches.size(); i++) {
            if (matches.get(i).covers(frame)) {
                return true;
            }
        }
        return false;
    }

    /** A sentence for the audit log. */
    public String describe() {
        String what = matches.stream().map(FloodMatch::toString).collect(Collectors.joining(" or "));
        String verb = action == Action.DROP ? "drop" : "meter";
        if (!isActive()) {
            return "mitigation " + id + " on " + port() + " ended: " + endedBy;
        }
        return (observed ? "would " + verb : action == Action.DROP ? "dropping" : "metering") + " " + what + " on "
                + port();
    }

    /** Without rules, which the planner decides later. */
    public Incident toIncident() {
        return Incident.builder()
                .id(Long.toString(id))
                .port(port())
                .action(action)
                .signal(signal)
                .observed(observed)
                .active(isActive())
                .started(Json.time(started))
                .dropped(timeIf(action == Action.DROP, droppedAt))
                .expires(timeIf(isActive(), lastActive + holdMillis))
                .ended(timeIf(!isActive(), ended))
                .endedBy(Optional.ofNullable(endedBy))
                .offence(offence)
                .holdSeconds(holdMillis / 1000)
                .rate(Math.round(rate))
                .count(Math.round(count))
                .threshold(Math.round(threshold))
                .packets(packets)
                .fields(Lists.transform(matches, FloodMatch::describe))
                .samples(Lists.transform(samples, FloodMatch::describe))
                .rules(List.of())
                .build();
    }

    private static Optional<String> timeIf(boolean applies, long millis) {
        return applies ? Optional.of(Json.time(millis)) : Optional.empty();
    }
}
