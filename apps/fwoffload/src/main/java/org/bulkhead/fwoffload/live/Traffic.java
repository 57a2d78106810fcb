package org.bulkhead.fwoffload.live;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.bulkhead.runtime.api.Json;

/** The bytes that went through firewalls and past them: since the start, and in each slot of the last ten minutes. */
final class Traffic {
    /** Several readings long, so that a steady transfer makes a steady chart. */
    private static final long SLOT_MILLIS = 5_000;

    private static final int SLOTS = 120;

    private final long since;
    private final Bytes total = new Bytes();
    private final NavigableMap<Long, Bytes> slots = new TreeMap<>();

    Traffic(long now) {
        since = now;
    }

    void add(long firewall, long bypassed, long now) {
        total.add(firewall, bypassed);
        slots.computeIfAbsent(now / SLOT_MILLIS, any -> new Bytes()).add(firewall, bypassed);
        if (slots.size() > SLOTS) {
            slots.pollFirstEntry();
        }
    }

    ObjectNode toJson(long now) {
        ObjectNode json = total.toJson().put("since", Json.time(since)).put("slotMillis", SLOT_MILLIS);
        ArrayNode series = json.putArray("slots");
        long last = now / SLOT_MILLIS;
        for (long slot = Math.max(since / SLOT_MILLIS, last - SLOTS + 1); slot <= last; slot++) {
            series.add(slots.getOrDefault(slot, new Bytes()).toJson().put("start", Json.time(slot * SLOT_MILLIS)));
        }
        return json;
    }

    private static final class Bytes {
        private long firewall;
        private long bypassed;

        void add(long moreFirewall, long moreBypassed) {
            firewall += moreFirewall;
            bypassed += moreBypassed;
        }

        ObjectNode toJson() {
            return Json.object().put("firewallBytes", firewall).put("bypassedBytes", bypassed);
        }
    }
}
