package org.bulkhead.fwoffload.api;

import java.util.Locale;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.onlab.packet.IpAddress;

/** A backend as it is now. */
@RequiredArgsConstructor
public final class BackendStatus {
    public enum State {
        SERVING,
        OVERLOADED,
        DRAINED,
        /** It is no longer in the pool, and keeps its connections. */
        LEAVING,
        /** Its check fails. */
        FAILING,
        /** Its application does not report. */
        SILENT,
        UNPLUGGED;

        public boolean isDown() {
            return compareTo(FAILING) >= 0;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final String pool;
    public final String name;
    public final IpAddress address;
    public final State state;
    public final int weight;
    /** Of the new connections. */
    public final int sharePercent;

    public final Optional<Integer> utilisationPercent;
    /** Since the switch's counters last showed a packet to it. */
    public final long quietSeconds;
}
