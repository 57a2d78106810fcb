package org.bulkhead.dosguard.count;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A column for each header field and a row for each hash of its value. A cell counts this window's flows, up to
 * 65,535, and from its second flow on keeps the last value seen. So a flood of random values touches little but the
 * counts, which fit in a processor's cache.
 */
public final class CounterTable {
    public static final int ROWS = 1 << 16;
    public static final int MAX_COUNT = 0xffff;

    private static final int COLUMNS = Field.ALL.size();
    /** Stands in a cell for an IPv6 address, which is kept beside the table. No IPv4 address is this large. */
    private static final long WIDE = 1L << 32;

    // As constants, the columns cost no look-up for each packet.
    private static final int PORT = Field.PORT.ordinal();
    private static final int SOURCE_MAC = Field.SOURCE_MAC.ordinal();
    private static final int DESTINATION_MAC = Field.DESTINATION_MAC.ordinal();
    private static final int VLAN = Field.VLAN.ordinal();
    private static final int ETHER_TYPE = Field.ETHER_TYPE.ordinal();
    private static final int SOURCE = Field.SOURCE.ordinal();
    private static final int DESTINATION = Field.DESTINATION.ordinal();
    private static final int PROTOCOL = Field.PROTOCOL.ordinal();
    private static final int ICMP_TYPE = Field.ICMP_TYPE.ordinal();
    private static final int SOURCE_PORT = Field.SOURCE_PORT.ordinal();
    private static final int DESTINATION_PORT = Field.DESTINATION_PORT.ordinal();

    private final char[] counts = new char[COLUMNS * ROWS];
    private final long[] values = new long[COLUMNS * ROWS];
    private final long[] wideValues = new long[4 * ROWS];
    private final int[] maxima = new int[COLUMNS];
    /** The cells in use, so that a reset is short. */
    private final int[] used = new int[COLUMNS * ROWS];

    private int size;

    /** Raises the cell of each field that is there. */
    public void count(Headers frame) {
        raise(PORT, Fnv.row(Fnv.of32(Fnv.START, frame.port)), frame.port);
        if (frame.has(Headers.MACS)) {
            raise(SOURCE_MAC, Fnv.row(Fnv.of48(frame.sourceMac)), frame.sourceMac);
            raise(DESTINATION_MAC, Fnv.row(Fnv.of48(frame.destinationMac)), frame.destinationMac);
        }
        if (frame.has(Headers.TAGGED)) {
            raise(VLAN, Fnv.row(Fnv.of16(Fnv.START, frame.vlan)), frame.vlan);
        }
        if (frame.has(Headers.TYPED)) {
            raise(ETHER_TYPE, Fnv.row(Fnv.of16(Fnv.START, frame.etherType)), frame.etherType);
        }
        if (frame.has(Headers.ADDRESSES) && frame.etherType == Headers.IPV6) {
            raiseWide(SOURCE, frame.sourceHigh, frame.source);
            raiseWide(DESTINATION, frame.destinationHigh, frame.destination);
        } else if (frame.has(Headers.ADDRESSES)) {
            raise(SOURCE, Fnv.row(Fnv.of32(Fnv.START, (int) frame.source)), frame.source);
            raise(DESTINATION, Fnv.row(Fnv.of32(Fnv.START, (int) frame.destination)), frame.destination);
        }
        if (frame.has(Headers.TRANSPORT)) {
            raise(PROTOCOL, Fnv.row(Fnv.of8(Fnv.START, frame.protocol)), frame.protocol);
        }
        if (frame.has(Headers.MESSAGE)) {
            raise(ICMP_TYPE, Fnv.row(Fnv.of8(Fnv.START, frame.icmpType)), frame.icmpType);
        }
        if (frame.has(Headers.PORTS)) {
            raise(SOURCE_PORT, Fnv.row(Fnv.of16(Fnv.START, frame.sourcePort)), frame.sourcePort);
            raise(DESTINATION_PORT, Fnv.row(Fnv.of16(Fnv.START, frame.destinationPort)), frame.destinationPort);
        }
    }

    public void reset() {
        for (int i = 0; i < size; i++) {
            counts[used[i]] = 0;
        }
        size = 0;
        Arrays.fill(maxima, 0);
    }

    public int maximum(Field field) {
        return maxima[field.ordinal()];
    }

    /** What a value's cell has counted, with all that collides with it. */
    public int count(Field field, Value value) {
        return counts[field.ordinal() * ROWS + row(field, value)];
    }

    /** The last value of each cell in a column that has reached the threshold, which must be 2 or more. */
    public List<Value> reaching(Field field, int threshold) {
        return Arrays.stream(used, 0, size)
                .filter(at -> at / ROWS == field.ordinal() && counts[at] >= threshold)
                .mapToObj(at -> field.isAddress() && values[at] == WIDE
                        ? new Value(wideValues[wideAt(at)], wideValues[wideAt(at) + 1], true)
                        : Value.of(values[at]))
                .collect(Collectors.toList());
    }

    public static int row(Field field, Value value) {
        if (value.wide) {
            return Fnv.row(Fnv.of128(value.high, value.low));
        }
        int hash = Fnv.START;
        for (int shift = 8 * (field.bytes - 1); shift >= 0; shift -= 8) {
            hash = Fnv.of8(hash, (int) (value.low >>> shift));
        }
        return Fnv.row(hash);
    }

    private void raiseWide(int column, long high, long low) {
        int row = Fnv.row(Fnv.of128(high, low));
        int at = column * ROWS + row;
        if (counts[at] > 0) {
            wideValues[wideAt(at)] = high;
            wideValues[wideAt(at) + 1] = low;
        }
        raise(column, row, WIDE);
    }

    private void raise(int column, int row, long value) {
        int at = column * ROWS + row;
        int count = Math.min(counts[at] + 1, MAX_COUNT);
        counts[at] = (char) count;
        maxima[column] = Math.max(maxima[column], count);
        if (count == 1) {
            used[size++] = at;
        } else {
            values[at] = value;
        }
    }

    private static int wideAt(int at) {
        return 2 * (at - SOURCE * ROWS);
    }
}
