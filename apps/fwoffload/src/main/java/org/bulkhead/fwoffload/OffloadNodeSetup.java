package org.bulkhead.fwoffload;

import org.bulkhead.fwoffload.onos.FragmentFilter;
import org.bulkhead.fwoffload.onos.WiringConfig;
import org.bulkhead.northbound.api.ApiDocs;
import org.bulkhead.runtime.api.Lifecycle;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.net.config.NetworkConfigRegistry;
import org.onosproject.net.packet.PacketService;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** What every node has of fwoffload, whether or not it leads: its properties, wiring and routes, and the relay of fragments. */
@Component(immediate = true, service = OffloadNodeSetup.class)
public final class OffloadNodeSetup {
    @Reference
    ComponentConfigService config;

    @Reference
    NetworkConfigRegistry network;

    @Reference
    ApiDocService docs;

    @Reference
    PacketService packets;

    private final Lifecycle running = new Lifecycle();

    @Activate
    void activate() {
        config.registerProperties(OffloadManager.class);
        running.own(() -> config.unregisterProperties(OffloadManager.class, false));
        network.registerConfigFactory(WiringConfig.FACTORY);
        running.own(() -> network.unregisterConfigFactory(WiringConfig.FACTORY));
        running.own(ApiDocs.show(docs, "/onos/fwoffload", "fwoffload", getClass()));
        FragmentFilter fragments = new FragmentFilter(packets);
        packets.addFilter(fragments);
        running.own(() -> packets.removeFilter(fragments));
    }

    @Deactivate
    void deactivate() {
        running.close();
    }
}
