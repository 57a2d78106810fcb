package org.bulkhead.botdetect.api;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.apache.commons.math3.util.Precision;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;

/** One thing that a detector has seen a host do. */
@RequiredArgsConstructor
@EqualsAndHashCode
public final class Evidence {
    /** Two pieces of evidence are independent if their signals differ. */
    public enum Signal {
        /** The host seems to take orders from somewhere. */
        CONTROL,
        /** The host does harm to others. */
        ATTACK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final IpAddress host;
    public final String detector;
    public final Signal signal;
    /** The one address that it is about, if there is one. */
    public final Optional<IpAddress> peer;

    /** Whether it rests on TCP connections that came about, which a forger of the host's address cannot make. */
    public final boolean confirmed;
    /** Whether it rests on packets that came in at the host's own port. */
    public final boolean verified;

    @Timestamp
    public final long time;

    /** A sentence for a person. */
    public final String text;

    public final Plot plot;

    /** Figures that show it, as a row of bars. There may be none. */
    @RequiredArgsConstructor
    @EqualsAndHashCode
    public static final class Plot {
        public static final Plot NONE = new Plot("", List.of());

        public final String label;
        public final List<Double> values;

        public static Plot of(String label, DoubleStream values) {
            return new Plot(
                    label,
                    values.map(value -> Precision.round(value, 3)).boxed().collect(Collectors.toList()));
        }
    }

    /** Whether somebody who forges the host's address cannot have made it. */
    public boolean isProven() {
        return confirmed || verified;
    }
}
