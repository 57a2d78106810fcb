package org.bulkhead.onoscompat.api;

import com.google.common.collect.Iterables;
import java.util.Set;
import org.onosproject.core.ApplicationId;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowEntry;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.flow.FlowRuleService;
import org.onosproject.net.flow.FlowRuleStoreException;
import org.onosproject.net.flow.StoredFlowEntry;

/**
 * Removes flows of a switch that is away. ONOS refuses such a removal, and when the switch returns it puts back even a
 * flow that has timed out meanwhile. The entries that it hands out are its stored ones, so they are marked directly.
 */
@Workaround(
        versions = "2.5.0 to 2.7.0",
        test = "test_isolation_stale_access.py::test_a_revocation_reaches_a_switch_that_was_away")
public final class OfflineFlowRemoval {
    private OfflineFlowRemoval() {}

    /** False while ONOS is between losing the switch and noting that. */
    public static boolean remove(FlowRuleService flows, DeviceId device, Set<FlowRule> rules) {
        try {
            markAsRemoved(Iterables.filter(flows.getFlowEntries(device), rules::contains));
            return true;
        } catch (FlowRuleStoreException e) {
            return false;
        }
    }

    public static void removeAll(FlowRuleService flows, ApplicationId app) {
        markAsRemoved(flows.getFlowEntriesById(app));
        flows.removeFlowRulesById(app);
    }

    private static void markAsRemoved(Iterable<FlowEntry> entries) {
        Iterables.filter(entries, StoredFlowEntry.class)
                .forEach(entry -> entry.setState(FlowEntry.FlowEntryState.PENDING_REMOVE));
    }
}
