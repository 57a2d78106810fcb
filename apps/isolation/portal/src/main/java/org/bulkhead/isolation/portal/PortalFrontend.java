package org.bulkhead.isolation.portal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.isolation.portal.api.PortalProperties;
import org.bulkhead.isolation.portal.server.FollowerPortalServer;
import org.bulkhead.isolation.portal.server.PortalServer;
import org.bulkhead.northbound.api.ApiDocs;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.Lifecycle;
import org.onosproject.cfg.ComponentConfigService;
import org.onosproject.cfg.ConfigProperty;
import org.onosproject.rest.ApiDocService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The part of the portal that runs on every node: its properties, its API document and, on a cluster, its web server. */
@Component(immediate = true, service = PortalFrontend.class)
@Slf4j
public final class PortalFrontend {
    private static final long SERVE_MILLIS = 500;

    @Reference
    private ClusterRuntime cluster;

    @Reference
    private ComponentConfigService configuration;

    @Reference
    private ApiDocService docs;

    private final Lifecycle running = new Lifecycle();
    private FollowerPortalServer follower;
    private List<String> values;
    private PortalProperties properties;

    @Activate
    void activate() {
        running.start(log, "The portal cannot start", this::start);
    }

    private void start() {
        configuration.registerProperties(PortalManager.class);
        running.own(() -> configuration.unregisterProperties(PortalManager.class, false));
        running.own(ApiDocs.show(docs, "/onos/isolation/portal", "portal", getClass()));
        if (!cluster.isSingle()) {
            follower = new FollowerPortalServer(cluster.rpc(), System::currentTimeMillis);
            running.own(follower.server);
            Lifecycle.repeat(running.thread("bulkhead-portal-follower"), this::serve, SERVE_MILLIS);
        }
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    /** Empty on a single node, where the portal has a server of its own. */
    Optional<PortalServer> server() {
        return Optional.ofNullable(follower).map(own -> own.server);
    }

    /** Read anew only after a change, so that a bad value is reported once. */
    synchronized PortalProperties properties() {
        Set<ConfigProperty> configured = configuration.getProperties(PortalManager.class.getName());
        List<String> present = configured.stream()
                .map(each -> each.name() + "=" + each.value())
                .sorted()
                .collect(Collectors.toList());
        if (!present.equals(values)) {
            values = present;
            properties = new PortalProperties(configured);
        }
        return properties;
    }

    private void serve() {
        PortalProperties now = properties();
        follower.server.closeSlowClients(now.requestSeconds);
        if (follower.follow()) {
            follower.server.serve(now.listenAddress, now.httpsPort, now.httpPort);
        }
    }
}
