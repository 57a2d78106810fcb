package org.bulkhead.isolation;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.bulkhead.common.onos.Channels;
import org.bulkhead.common.onos.OnosSetting;
import org.bulkhead.common.onos.TableWatcher;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.core.CoreService;
import org.onosproject.openflow.controller.Dpid;
import org.onosproject.openflow.controller.OpenFlowEventListener;
import org.projectfloodlight.openflow.protocol.OFFlowStatsEntry;
import org.projectfloodlight.openflow.protocol.OFFlowStatsReply;
import org.projectfloodlight.openflow.protocol.OFMessage;

/**
 * Deletes the rules whose cookie names no app of ONOS, such as those added by hand. ONOS does that itself until a cluster
 * tells it to {@linkplain OnosSetting#KEEP_UNKNOWN_RULES keep unknown rules}.
 */
final class UnownedFlowCleaner implements OpenFlowEventListener {
    private final Channels channels;
    private final CoreService core;
    private final ComponentConfigService config;
    private final Map<Dpid, List<OFFlowStatsEntry>> tables = new ConcurrentHashMap<>();

    UnownedFlowCleaner(Channels channels, CoreService core, ComponentConfigService config) {
        this.channels = channels;
        this.core = core;
        this.config = config;
    }

    @Override
    public void handleMessage(Dpid dpid, OFMessage message) {
        if (message instanceof OFFlowStatsReply) {
            tables.put(dpid, ((OFFlowStatsReply) message).getEntries());
        }
    }

    /** Looks over the tables that were reported since the last call. It may wait for storage. */
    void sweep() {
        boolean responsible = OnosSetting.KEEP_UNKNOWN_RULES.isApplied(config);
        for (Dpid dpid : tables.keySet()) {
            List<OFFlowStatsEntry> table = tables.remove(dpid);
            if (responsible) {
                table.stream()
                        .collect(Collectors.groupingBy(TableWatcher::appOf))
                        .forEach((app, entries) -> {
                            if (core.getAppId(app) == null) {
                                entries.forEach(entry -> TableWatcher.delete(channels, dpid, entry));
                            }
                        });
            }
        }
    }
}
