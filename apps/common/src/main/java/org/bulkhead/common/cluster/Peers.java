package org.bulkhead.common.cluster;

import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Questions between Bulkhead's nodes. A {@code Problem} that an answer throws is thrown to whoever asked. */
public interface Peers {
    /** This node's id in ONOS. */
    String self();

    /** Answers a subject, on a thread that may wait, until the result is closed. */
    AutoCloseable answer(String subject, UnaryOperator<Letter> answer);

    /** The answer of the leader, which may be this node. Never asks twice, since a change may have been made. */
    Letter askLeader(String subject, Letter question, Duration patience);

    /** By node, the answers of those others that gave one in time. */
    Map<String, Letter> askOthers(String subject, Letter question, Duration patience);
}
