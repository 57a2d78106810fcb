package org.bulkhead.common.audit;

import java.time.Duration;
import java.util.Optional;
import org.bulkhead.common.Supervised;
import org.bulkhead.common.Teardown;
import org.bulkhead.common.cluster.Letter;
import org.bulkhead.common.cluster.Peers;

/** Keeps the copies of a cluster's journals up to date. */
final class Copier implements Supervised {
    private static final String FETCH = "audit-fetch";
    private static final String NEWS = "audit-news";
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final long FETCH_MILLIS = 2_000;

    private final Peers peers;
    private final Copies copies;
    private final Teardown running = new Teardown();

    Copier(Peers peers, Copies copies) {
        this.peers = peers;
        this.copies = copies;
        running.own(peers.answer(FETCH, copies::beyond));
        running.own(peers.answer(NEWS, any -> {
            fetch();
            return Letter.EMPTY;
        }));
        Teardown.repeat(running.thread("bulkhead-audit-copies"), this::fetch, FETCH_MILLIS);
    }

    /** Returns when this node has all that the others have, as far as they answer. */
    void fetch() {
        for (boolean more = true; more; ) {
            more = false;
            for (Letter pieces : peers.askOthers(FETCH, copies.ends(), PATIENCE).values()) {
                more |= copies.add(pieces);
            }
        }
    }

    /** Returns when the others have all that this node has written, as far as they answer. */
    void spread() {
        peers.askOthers(NEWS, Letter.EMPTY, PATIENCE);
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
