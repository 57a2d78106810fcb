package org.bulkhead.fwoffload.live;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.bulkhead.fwoffload.table.Entry;
import org.bulkhead.isolation.api.Bypass;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.VlanIdCriterion;

/** Counts one bypass by its two rules on the service's switch. Services are on few switches, so few must be polled. */
final class Gauge {
    private static final int ETHERNET_BYTES = 14;
    private static final int TAG_BYTES = 4;

    final Entry entry;
    final DeviceId device;
    private final Map<Long, Reading> readings = new HashMap<>();
    private final Map<Long, Integer> linkBytes = new HashMap<>();

    Gauge(Entry entry, Bypass bypass) {
        this.entry = entry;
        device = bypass.ruleBack().deviceId();
        bypass.rules.stream().filter(rule -> rule.deviceId().equals(device)).forEach(rule -> {
            Criterion vlan = rule.selector().getCriterion(Criterion.Type.VLAN_VID);
            boolean tagged = vlan != null && ((VlanIdCriterion) vlan).vlanId().toShort() > 0;
            readings.put(rule.id().value(), Reading.ZERO);
            linkBytes.put(rule.id().value(), ETHERNET_BYTES + (tagged ? TAG_BYTES : 0));
        });
    }

    Set<Long> cookies() {
        return readings.keySet();
    }

    /** ONOS hands on a switch's messages from several threads, so an older reading may come later. */
    void take(long cookie, Reading reading) {
        if (reading != null && reading.bytes > readings.get(cookie).bytes) {
            readings.put(cookie, reading);
        }
    }

    long packets() {
        return readings.values().stream().mapToLong(reading -> reading.packets).sum();
    }

    /** From the IP header on, as a firewall counts. */
    long bytes() {
        return cookies().stream()
                .mapToLong(cookie -> readings.get(cookie).bytes - readings.get(cookie).packets * linkBytes.get(cookie))
                .sum();
    }
}
