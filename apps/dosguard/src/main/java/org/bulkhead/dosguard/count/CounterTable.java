package org.bulkhead.dosguard.count;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.net.api.HeaderConstants;

/**
 * A column for each header field and a row for each hash of its value. A cell counts this window's flows, up to
 * 65,535, and from its second flow on keeps the last value seen. So a flood of random values touches little but the
 * counts, which fit in a processor's cache.
 */
public final class CounterTable {
    public static final int ROWS = 1 << 16;
    public static final int MAX_COUNT = 0xffff;

    private static final int COLUMNS = FrameField.ALL.size();
    /** Stands in a cell for an IPv6 address, which is kept beside the table. No IPv4 address is this large. */
    private static final long WIDE = 1L << 32;

    // As constants, the columns cost no look-up for each packet.
    private static final int PORT = FrameField.PORT.ordinal();
    private static final int SOURCE_MAC = FrameField.SOURCE_MAC.ordinal();
    private static final int DESTINATION_MAC = FrameField.DESTINATION_MAC.ordinal();
    private static final int VLAN = FrameField.VLAN.ordinal();
    private static final int ETHER_TYPE = FrameField.ETHER_TYPE.ordinal();
    private static final int SOURCE = FrameField.SOURCE.ordinal();
    private static final int DESTINATION = FrameField.DESTINATION.ordinal();
    private static final int PROTOCOL = FrameField.PROTOCOL.ordinal();
    private static final int ICMP_TYPE = FrameField.ICMP_TYPE.ordinal();
    private static final int SOURCE_PORT = FrameField.SOURCE_PORT.ordinal();
    private static final int DESTINATION_PORT = FrameField.DESTINATION_PORT.ordinal();

    private final char[] counts = new char[COLUMNS * ROWS];
    private final long[] values = new long[COLUMNS * ROWS];
    private final long[] wideValues = new long[4 * ROWS];
    private final int[] maxima = new int[COLUMNS];
    /** The cells in use, so that a reset is short. */
    private final int[] used = new int[COLUMNS * ROWS];

    private int size;

    /** Raises the cell of each field that is there. */
    public void count(FrameHeaders frame) {
        raise(PORT, FnvHash.row(FnvHash.of32(FnvHash.START, frame.port())), frame.port());
        if (has(frame, SOURCE_MAC)) {
            raise(SOURCE_MAC, FnvHash.row(FnvHash.of48(frame.sourceMac())), frame.sourceMac());
            raise(DESTINATION_MAC, FnvHash.row(FnvHash.of48(frame.destinationMac())), frame.destinationMac());
        }
        if (has(frame, VLAN)) {
            raise(VLAN, FnvHash.row(FnvHash.of16(FnvHash.START, frame.vlan())), frame.vlan());
        }
        if (has(frame, ETHER_TYPE)) {
            raise(ETHER_TYPE, FnvHash.row(FnvHash.of16(FnvHash.START, frame.etherType())), frame.etherType());
        }
        if (has(frame, SOURCE) && frame.etherType() == HeaderConstants.IPV6) {
            raiseWide(SOURCE, frame.sourceHigh(), frame.source());
            raiseWide(DESTINATION, frame.destinationHigh(), frame.destination());
        } else if (has(frame, SOURCE)) {
            raise(SOURCE, FnvHash.row(FnvHash.of32(FnvHash.START, (int) frame.source())), frame.source());
            raise(
                    DESTINATION,
                    FnvHash.row(FnvHash.of32(FnvHash.START, (int) frame.destination())),
                    frame.destination());
        }
        if (has(frame, PROTOCOL)) {
            raise(PROTOCOL, FnvHash.row(FnvHash.of8(FnvHash.START, frame.protocol())), frame.protocol());
        }
        if (has(frame, ICMP_TYPE)) {
            raise(ICMP_TYPE, FnvHash.row(FnvHash.of8(FnvHash.START, frame.icmpType())), frame.icmpType());
        }
        if (has(frame, SOURCE_PORT)) {
            raise(SOURCE_PORT, FnvHash.row(FnvHash.of16(FnvHash.START, frame.sourcePort())), frame.sourcePort());
            raise(
                    DESTINATION_PORT,
                    FnvHash.row(FnvHash.of16(FnvHash.START, frame.destinationPort())),
                    frame.destinationPort());
        }
    }

    public void reset() {
        for (int i = 0; i < size; i++) {
            counts[used[i]] = 0;
        }
        size = 0;
        Arrays.fill(maxima, 0);
    }

    public int maximum(FrameField field) {
        return maxima[field.ordinal()];
    }

    /** What a value's cell has counted, with all that collides with it. */
    public int count(FrameField field, FieldValue value) {
        return counts[field.ordinal() * ROWS + row(field, value)];
    }

    /** The last value of each cell in a column that has reached the threshold, which must be 2 or more. */
    public List<FieldValue> reaching(FrameField field, int threshold) {
        return Arrays.stream(used, 0, size)
                .filter(at -> at / ROWS == field.ordinal() && counts[at] >= threshold)
                .mapToObj(at -> field.isAddress() && values[at] == WIDE
                        ? new FieldValue(wideValues[wideAt(at)], wideValues[wideAt(at) + 1], true)
                        : FieldValue.of(values[at]))
                .collect(Collectors.toList());
    }

    public static int row(FrameField field, FieldValue value) {
        if (value.wide) {
            return FnvHash.row(FnvHash.of128(value.high, value.low));
        }
        int hash = FnvHash.START;
        for (int shift = 8 * (field.bytes - 1); shift >= 0; shift -= 8) {
            hash = FnvHash.of8(hash, (int) (value.low >>> shift));
        }
        return FnvHash.row(hash);
    }

    private static boolean has(FrameHeaders frame, int column) {
        return (frame.present() & 1 << column) != 0;
    }

    private void raiseWide(int column, long high, long low) {
        int row = FnvHash.row(FnvHash.of128(high, low));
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
