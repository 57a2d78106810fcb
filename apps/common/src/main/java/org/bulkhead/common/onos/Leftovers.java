package org.bulkhead.common.onos;

import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.common.flow.RuleInstaller;
import org.onosproject.cluster.NodeId;
import org.onosproject.core.ApplicationId;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.Device;
import org.onosproject.net.DeviceId;
import org.onosproject.net.device.DeviceService;
import org.onosproject.net.flow.DefaultFlowRule;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes an app's rules that ONOS keeps although nothing stands behind them, and would put back for ever. It stores a
 * rule anew that is removed just as a poll reports it. A cluster also keeps those of a node that is gone, and those
 * whose removal a dead master had not yet passed to its backups.
 */
public final class Leftovers {
    private static final Logger log = LoggerFactory.getLogger(Leftovers.class);

    private final FlowRuleService flows;
    private final DeviceService devices;
    private final MastershipService mastership;
    private final ApplicationId app;
    private final RuleInstaller installer;
    private final Executor loop;
    private final Map<DeviceId, NodeId> masters = new HashMap<>();
    private final Set<DeviceId> suspects = ConcurrentHashMap.newKeySet();

    public Leftovers(
            FlowRuleService flows,
            DeviceService devices,
            MastershipService mastership,
            ApplicationId app,
            RuleInstaller installer,
            Executor loop) {
        this.flows = flows;
        this.devices = devices;
        this.mastership = mastership;
        this.app = app;
        this.installer = installer;
        this.loop = loop;
    }

    /** The app's rules for a switch, as its master has them. Waits for that node, and throws if it does not answer. */
    public List<FlowRule> stored(DeviceId device) {
        return own(device).map(DefaultFlowRule::new).collect(Collectors.toList());
    }

    /** The switch has reported a rule that should not be there. */
    public void suspect(DeviceId device) {
        suspects.add(device);
    }

    /** Looks over those of these switches that are suspect or have a new master. Call it once a second, off the loop. */
    public void sweep(Predicate<DeviceId> ours) {
        for (Device device : devices.getDevices()) {
            DeviceId id = device.id();
            NodeId master = mastership.getMasterFor(id);
            if (!Objects.equals(masters.put(id, master), master)) {
                suspect(id);
            }
            if (master != null && ours.test(id) && suspects.remove(id)) {
                sweep(id);
            }
        }
    }

    private void sweep(DeviceId device) {
        try {
            List<FlowEntry> entries = own(device).collect(Collectors.toList());
            loop.execute(() -> installer.remove(entries.stream()
                    .filter(entry -> !installer.wants(device, entry.id().value()))
                    .map(DefaultFlowRule::new)
                    .collect(Collectors.toList())));
        } catch (RuntimeException e) {
            log.debug("The rules of {} cannot be read yet: {}", device, e.toString());
            suspect(device);
        }
    }

    private Stream<FlowEntry> own(DeviceId device) {
        return Streams.stream(flows.getFlowEntries(device)).filter(entry -> entry.appId() == app.id());
    }
}
