package org.bulkhead.common.cluster;

import java.util.function.BiConsumer;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.onos.Channels;
import org.onosproject.core.ApplicationId;

/**
 * Bulkhead's place among ONOS's nodes. One of them, the leader, runs the engines of all apps, and the others relay to
 * it. A single node always leads, and none of this costs it anything.
 */
public interface Cluster {
    /** Whether ONOS holds its own storage, so that no other node can ever join. */
    boolean isSingle();

    /** This node's term as the leader. It is not current while another node leads, or none does. */
    Term term();

    /**
     * Starts a duty whenever this node becomes the leader, and tears it down when the term ends. A single node starts it
     * before this returns, and passes on its exception; a cluster logs that and tries again. A leader whose duty has a
     * fault gives way to another node. On a single node, the owner of the result is restarted.
     */
    AutoCloseable whileLeading(String name, BiConsumer<Term, Teardown> duty);

    StoredState state();

    /** The leader's OpenFlow channels, which lead through each switch's master. */
    Channels channels();

    /** The other nodes. Not for a single node. */
    Peers peers();

    /** For an app that is stopping: whether it goes on elsewhere, so that what it has on the switches must stay. */
    boolean goesOnElsewhere(ApplicationId app);
}
