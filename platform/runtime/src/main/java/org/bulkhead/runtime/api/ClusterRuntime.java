package org.bulkhead.runtime.api;

import java.util.function.BiConsumer;
import org.onosproject.core.ApplicationId;

/**
 * Bulkhead's place among ONOS's nodes. One of them, the leader, runs the engines of all apps, and the others relay to
 * it. A single node always leads.
 */
public interface ClusterRuntime {
    /** Whether ONOS holds its own storage, so that no other node can ever join. */
    boolean isSingle();

    /** This node's term as the leader. It is not current while another node leads, or none does. */
    LeaderTerm term();

    /** Whether this node leads, but has lately failed to renew its lease. Others may be taking its switches over. */
    boolean isLeaseOverdue();

    /**
     * Starts a task whenever this node becomes the leader, and stops it when the term ends. A single node starts it
     * before this returns, and passes on its exception; a cluster logs that and tries again. A leader whose task has a
     * fault gives way to another node. On a single node, the owner of the result is restarted.
     */
    AutoCloseable whileLeading(String name, BiConsumer<LeaderTerm, Lifecycle> task);

    StateService state();

    /** Not for a single node. */
    ClusterRpc rpc();

    /** For an app that is stopping: whether ONOS still has it as active, as when this node shuts down. */
    boolean staysActive(ApplicationId app);

    /** The same, and other nodes go on running it. */
    default boolean isActiveElsewhere(ApplicationId app) {
        return !isSingle() && staysActive(app);
    }
}
