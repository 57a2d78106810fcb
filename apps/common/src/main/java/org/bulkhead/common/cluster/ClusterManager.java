package org.bulkhead.common.cluster;

import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.bulkhead.common.Supervised;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.onos.Channels;
import org.bulkhead.common.store.MirroredShelf;
import org.bulkhead.common.store.Shelf;
import org.onosproject.app.ApplicationService;
import org.onosproject.app.ApplicationState;
import org.onosproject.cluster.ClusterMetadata;
import org.onosproject.cluster.ClusterMetadataService;
import org.onosproject.cluster.ClusterService;
import org.onosproject.cluster.LeadershipService;
import org.onosproject.core.ApplicationId;
import org.onosproject.mastership.MastershipService;
import org.onosproject.net.device.DeviceService;
import org.onosproject.openflow.controller.OpenFlowController;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.onosproject.store.service.StorageAdminService;
import org.onosproject.store.service.StorageService;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects leadership and relaying to ONOS. On a single node it starts no thread. */
@Component(immediate = true, service = Cluster.class)
public final class ClusterManager implements Cluster {
    private static final Logger log = LoggerFactory.getLogger(ClusterManager.class);

    @Reference
    ClusterMetadataService metadata;

    @Reference
    ClusterService nodes;

    @Reference
    ClusterCommunicationService wire;

    @Reference
    LeadershipService election;

    @Reference
    MastershipService mastership;

    @Reference
    DeviceService devices;

    @Reference
    StorageService storage;

    @Reference
    StorageAdminService storageAdmin;

    @Reference
    ApplicationService apps;

    @Reference
    OpenFlowController controller;

    private final Teardown running = new Teardown();
    private final Term forever = new Term() {
        @Override
        public boolean isCurrent() {
            return true;
        }

        @Override
        public Shelf shelf(String name) {
            return MirroredShelf.in(storage, name);
        }
    };
    /** Null on a single node, as is the post. */
    private Leadership leadership;

    private Post post;
    private Channels channels;
    private StoredState state;

    @Activate
    void activate(BundleContext bundle) {
        running.start(log, "Bulkhead cannot start", () -> start(bundle));
    }

    private void start(BundleContext bundle) {
        state = new StoredState(storage, storageAdmin, this::term);
        // By its settings, and not by the nodes that are up: the first to boot would take itself for the only one.
        ClusterMetadata settings = metadata.getClusterMetadata();
        if (settings.getStorageNodes().isEmpty() && settings.getStorageDnsService() == null) {
            if (settings.getControllerNodes().size() > 1) {
                throw new IllegalStateException("a cluster needs storage nodes, and cluster.json names none");
            }
            channels = Channels.local(controller);
            state.startAlone(bundle);
            return;
        }
        leadership = running.own(
                new Leadership(election, storage, nodes.getLocalNode().id()));
        BooleanSupplier leading = () -> term().isCurrent();
        post = running.own(new Post(wire, nodes, settings.getClusterSecret(), leadership::leader, leading));
        state.join(post, settings.getName() + " " + settings.getClusterSecret(), running);
        channels = running.own(new RelayedChannels(controller, mastership, post, leading));
        Reviver reviver = running.own(new Reviver(controller, devices, post));
        Teardown.repeat(running.thread("bulkhead-reviver"), reviver::check, Reviver.CHECK_MILLIS);
        leadership.start();
    }

    @Deactivate
    void deactivate() {
        running.close();
    }

    @Override
    public boolean isSingle() {
        return leadership == null;
    }

    @Override
    public Term term() {
        return isSingle() ? forever : leadership.term();
    }

    @Override
    public AutoCloseable whileLeading(String name, BiConsumer<Term, Teardown> duty) {
        Function<Term, Supervised> start = term -> {
            Teardown started = new Teardown();
            try {
                duty.accept(state.forApps(term), started);
                return started;
            } catch (RuntimeException | Error e) {
                started.close();
                throw e;
            }
        };
        return isSingle() ? start.apply(forever) : leadership.add(name, start);
    }

    @Override
    public StoredState state() {
        return state;
    }

    @Override
    public Channels channels() {
        return channels;
    }

    @Override
    public Peers peers() {
        if (isSingle()) {
            throw new IllegalStateException("a single node has no peers");
        }
        return post;
    }

    @Override
    public boolean goesOnElsewhere(ApplicationId app) {
        try {
            return !isSingle() && apps.getState(app) == ApplicationState.ACTIVE;
        } catch (RuntimeException e) {
            return true; // This node has lost storage, so it is not the app that is being deactivated.
        }
    }
}
