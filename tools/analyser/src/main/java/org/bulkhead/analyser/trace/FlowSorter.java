package org.bulkhead.analyser.trace;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.IpAddress;

/** Puts a log's flows in the order of their starts, through a temporary file if they are many. Zeek logs by end. */
public final class FlowSorter implements AutoCloseable {
    private static final int RUN = 100_000;
    private static final int BUFFER = 1 << 15;
    private static final int MAX_PACKED_BYTES = 71;
    /** Ties are broken so that the order of the rows makes no difference. */
    private static final Comparator<FlowRecord> TIES = Comparator.<FlowRecord>comparingLong(flow -> flow.bytes)
            .thenComparingLong(flow -> flow.durationMicros)
            .thenComparingInt(flow -> flow.sourcePort)
            .thenComparingInt(flow -> flow.destinationPort);

    private static final Comparator<FlowRecord> ORDER =
            (a, b) -> a.start == b.start ? TIES.compare(a, b) : Long.compare(a.start, b.start);

    private final int runLength;
    private final List<FlowRecord> held = new ArrayList<>();
    private final List<Iterable<FlowRecord>> runs = new ArrayList<>();
    private FileChannel file;

    public FlowSorter() {
        this(RUN);
    }

    FlowSorter(int runLength) {
        this.runLength = runLength;
    }

    public void add(FlowRecord flow) {
        held.add(flow);
        if (held.size() == runLength) {
            try {
                spill();
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    /** Once all are added. Several threads may go through it at the same time. */
    public Iterable<FlowRecord> inOrder() {
        held.sort(ORDER);
        runs.add(held);
        return Iterables.mergeSorted(runs, ORDER);
    }

    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void spill() throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile("bulkhead", ".flows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        held.sort(ORDER);
        long position = file.position();
        runs.add(() -> new Run(position, runLength));
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
        for (FlowRecord flow : held) {
            if (buffer.remaining() < MAX_PACKED_BYTES) {
                flush(buffer);
            }
            pack(flow, buffer);
        }
        flush(buffer);
        held.clear();
    }

    private void flush(ByteBuffer buffer) throws IOException {
        buffer.flip();
        while (buffer.hasRemaining()) {
            file.write(buffer);
        }
        buffer.clear();
    }

    /** Writes the fields that a log's row has. */
    private static void pack(FlowRecord flow, ByteBuffer to) {
        to.putLong(flow.start)
                .putLong(flow.durationMicros)
                .putLong(flow.packets)
                .putLong(flow.bytes);
        to.put((byte) flow.protocol)
                .put((byte) flow.tcpFlags)
                .putChar((char) flow.sourcePort)
                .putChar((char) flow.destinationPort);
        to.put((byte) (flow.outcome.ordinal() << 1 | flow.source.version().ordinal()))
                .put(flow.source.toOctets())
                .put(flow.destination.toOctets());
    }

    private static FlowRecord unpack(ByteBuffer from) {
        FlowRecord.FlowRecordBuilder flow = FlowRecord.builder();
        flow.start(from.getLong())
                .durationMicros(from.getLong())
                .packets(from.getLong())
                .bytes(from.getLong());
        flow.protocol(from.get() & 0xff)
                .tcpFlags(from.get() & 0xff)
                .sourcePort(from.getChar())
                .destinationPort(from.getChar());
        int both = from.get();
        IpAddress.Version version = IpAddress.Version.values()[both & 1];
        return flow.outcome(FlowRecord.Outcome.values()[both >> 1])
                .source(address(version, from))
                .destination(address(version, from))
                .build();
    }

    private static IpAddress address(IpAddress.Version version, ByteBuffer from) {
        byte[] octets = new byte[IpAddress.byteLength(version)];
        from.get(octets);
        return IpAddress.valueOf(version, octets);
    }

    private static ApiException failure(IOException cause) {
        return ApiException.unavailable(
                "cannot sort the flows in " + System.getProperty("java.io.tmpdir") + ": " + cause.getMessage());
    }

    private final class Run extends AbstractIterator<FlowRecord> {
        private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER).limit(0);
        private long position;
        private int left;

        Run(long position, int flows) {
            this.position = position;
            left = flows;
        }

        @Override
        protected FlowRecord computeNext() {
            if (left-- == 0) {
                return endOfData();
            }
            if (buffer.remaining() < MAX_PACKED_BYTES) {
                try {
                    position += Math.max(0, file.read(buffer.compact(), position));
                } catch (IOException e) {
                    throw failure(e);
                }
                buffer.flip();
            }
            return unpack(buffer);
        }
    }
}
