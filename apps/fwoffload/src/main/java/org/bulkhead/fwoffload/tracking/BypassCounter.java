package org.bulkhead.fwoffload.tracking;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.bulkhead.fwoffload.table.BypassEntry;
import org.bulkhead.isolation.api.Bypass;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.southbound.api.FlowStats;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.criteria.Criterion;
import org.onosproject.net.flow.criteria.VlanIdCriterion;

/** Counts one bypass by its two rules on the service's switch. Services are on few switches, so few must be polled. */
final class BypassCounter {

    final BypassEntry entry;
    final DeviceId device;
    private final Map<Long, FlowStats> readings = new HashMap<>();
    private final Map<Long, Integer> linkBytes = new HashMap<>();

    BypassCounter(BypassEntry entry, Bypass bypass) {
        this.entry = entry;
        device = bypass.ruleBack().deviceId();
        bypass.rules.stream().filter(rule -> rule.deviceId().equals(device)).forEach(rule -> {
            Criterion vlan = rule.selector().getCriterion(Criterion.Type.VLAN_VID);
            boolean tagged = vlan != null && ((VlanIdCriterion) vlan).vlanId().toShort() > 0;
            readings.put(rule.id().value(), new FlowStats(rule.id().value(), 0, 0, 0, 0));
            linkBytes.put(
                    rule.id().value(), HeaderConstants.ETHERNET_LENGTH + (tagged ? HeaderConstants.VLAN_LENGTH : 0));
        });
    }

    Set<Long> cookies() {
        return readings.keySet();
    }

    /** ONOS hands on a switch's messages from several threads, so an older reading may come later. */
    void take(long cookie, FlowStats reading) {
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
