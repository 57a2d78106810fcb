package org.bulkhead.runtime.api;

import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** Calls between Bulkhead's nodes. An {@link ApiException} that a handler throws is thrown to the caller. */
public interface ClusterRpc {
    /** This node's id in ONOS. */
    String self();

    /** The other nodes, without those that ONOS knows to be down. */
    Set<String> runningPeers();

    /** Handles a subject, on a thread that may wait, until the result is closed. */
    AutoCloseable serve(String subject, UnaryOperator<ClusterMessage> handler);

    CompletableFuture<ClusterMessage> call(String node, String subject, ClusterMessage request, Duration timeout);

    /** The reply of the leader, which may be this node. Never retries, since a change may have been made. */
    ClusterMessage callLeader(String subject, ClusterMessage request, Duration timeout);

    /** By node, the replies of the other nodes that gave one in time. */
    Map<String, ClusterMessage> callOthers(String subject, ClusterMessage request, Duration timeout);
}
