package org.bulkhead.runtime.cluster;

import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import lombok.extern.slf4j.Slf4j;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.ClusterRuntime;
import org.bulkhead.runtime.api.DurableStorage;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.LeaderTerm;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.StateService;
import org.bulkhead.runtime.api.ThreadOwner;
import org.bulkhead.runtime.storage.StateManager;
import org.onosproject.app.ApplicationService;
import org.onosproject.app.ApplicationState;
import org.onosproject.cluster.ClusterMetadata;
import org.onosproject.cluster.ClusterMetadataService;
import org.onosproject.cluster.ClusterService;
import org.onosproject.cluster.LeadershipService;
import org.onosproject.core.ApplicationId;
import org.onosproject.store.cluster.messaging.ClusterCommunicationService;
import org.onosproject.store.service.StorageAdminService;
import org.onosproject.store.service.StorageService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Connects leadership and relaying to ONOS. On a single node it starts no thread. */
@Component(immediate = true, service = ClusterRuntime.class)
@Slf4j
public final class ClusterRuntimeManager implements ClusterRuntime {

    @Reference
    ClusterMetadataService metadata;

    @Reference
    ClusterService nodes;

    @Reference
    ClusterCommunicationService wire;

    @Reference
    LeadershipService election;

    @Reference
    StorageService storage;

    @Reference
    StorageAdminService storageAdmin;

    @Reference
    ApplicationService apps;

    @Reference
    DurableStorage durable;

    private final Lifecycle running = new Lifecycle();
    private final LeaderTerm forever = new LeaderTerm() {
        @Override
        public boolean isCurrent() {
            return true;
        }

        @Override
        public KeyValueStore store(String name) {
            return new OnosAtomicStringMap(storage, name);
        }
    };
    /** Null on a single node, as is the RPC. */
    private LeaderElector leadership;

    private OnosClusterRpc rpc;
    private StateManager state;

    @Activate
    void activate() {
        running.start(log, "Bulkhead cannot start", this::start);
    }

    private void start() {
        state = new StateManager(name -> new OnosAtomicStringMap(storage, name), storageAdmin, this::term);
        // By its settings, and not by the nodes that are up: the first to boot would take itself for the only one.
        ClusterMetadata settings = metadata.getClusterMetadata();
        if (settings.getStorageNodes().isEmpty() && settings.getStorageDnsService() == null) {
            if (settings.getControllerNodes().size() > 1) {
                throw new IllegalStateException("a cluster needs storage nodes, and cluster.json names none");
            }
            state.startStandalone(durable);
            return;
        }
        leadership = running.own(
                new LeaderElector(election, storage, nodes.getLocalNode().id()));
        BooleanSupplier leading = () -> term().isCurrent();
        rpc = running.own(new OnosClusterRpc(wire, nodes, settings.getClusterSecret(), leadership::leader, leading));
        String identity = settings.getName() + " " + settings.getClusterSecret();
        state.startClustered(durable.clustered(rpc, identity, running), rpc, running);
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
    public LeaderTerm term() {
        return isSingle() ? forever : leadership.term();
    }

    @Override
    public boolean isLeaseOverdue() {
        return !isSingle() && leadership.isLeaseOverdue();
    }

    @Override
    public AutoCloseable whileLeading(String name, BiConsumer<LeaderTerm, Lifecycle> task) {
        Function<LeaderTerm, ThreadOwner> start = term -> {
            Lifecycle started = new Lifecycle();
            try {
                task.accept(state.forApps(term), started);
                return started;
            } catch (RuntimeException | Error e) {
                started.close();
                throw e;
            }
        };
        return isSingle() ? start.apply(forever) : leadership.add(name, start);
    }

    @Override
    public StateService state() {
        return state;
    }

    @Override
    public ClusterRpc rpc() {
        if (isSingle()) {
            throw new IllegalStateException("a single node has no peers");
        }
        return rpc;
    }

    @Override
    public boolean staysActive(ApplicationId app) {
        try {
            return apps.getState(app) == ApplicationState.ACTIVE;
        } catch (RuntimeException e) {
            return true; // This node has lost storage, so it is not the app that is being deactivated.
        }
    }
}
