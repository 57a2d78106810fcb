package org.bulkhead.northbound.audit;

import java.time.Duration;
import java.util.Optional;
import org.bulkhead.runtime.api.ClusterMessage;
import org.bulkhead.runtime.api.ClusterRpc;
import org.bulkhead.runtime.api.Lifecycle;
import org.bulkhead.runtime.api.ThreadOwner;

/** Keeps the copies of a cluster's journals up to date. */
final class JournalReplicator implements ThreadOwner {
    private static final String FETCH = "audit-fetch";
    private static final String NOTIFY = "audit-news";
    private static final Duration RPC_TIMEOUT = Duration.ofSeconds(2);
    private static final long FETCH_MILLIS = 2_000;

    private final ClusterRpc rpc;
    private final JournalReplicas copies;
    private final Lifecycle running = new Lifecycle();

    JournalReplicator(ClusterRpc rpc, JournalReplicas copies) {
        this.rpc = rpc;
        this.copies = copies;
        running.own(rpc.serve(FETCH, copies::beyond));
        running.own(rpc.serve(NOTIFY, any -> {
            fetch();
            return ClusterMessage.EMPTY;
        }));
        Lifecycle.repeat(running.thread("bulkhead-audit-copies"), this::fetch, FETCH_MILLIS);
    }

    /** Returns when this node has all that the others have, as far as they answer. */
    void fetch() {
        for (boolean more = true; more; ) {
            more = false;
            for (ClusterMessage pieces :
                    rpc.callOthers(FETCH, copies.ends(), RPC_TIMEOUT).values()) {
                more |= copies.add(pieces);
            }
        }
    }

    /** Returns when the others have all that this node has written, as far as they answer. */
    void notifyPeers() {
        rpc.callOthers(NOTIFY, ClusterMessage.EMPTY, RPC_TIMEOUT);
    }

    @Override
    public Optional<String> fault() {
        return running.fault();
    }

    @Override
    public void close() {
        running.close();
    }
}
