package org.bulkhead.analyser.trace;

import com.google.common.collect.Range;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.bulkhead.net.api.FlowRecord;
import org.bulkhead.runtime.api.ApiException;

/** Streams a capture or a flow log, gzipped or not. Its content says which it is. */
public final class TraceReader {
    /** Receives a capture's packets in the order of the file, or a log's connections in no order. */
    public interface Listener {
        void packet(CapturedPacket packet);

        void flow(FlowRecord flow);
    }

    private static final int BUFFER = 1 << 16;
    private static final int MAX_ROW_WARNINGS = 5;
    private static final int GZIP = 0x1f8b;
    /** The years 2000 to 2099 in a spreadsheet's count of days, were that read as seconds. */
    private static final Range<Long> SPREADSHEET_DAYS = Range.closed(36_526_000_000L, 73_050_000_000L);

    private final Listener listener;
    private final FlowRowBuffer rows = new FlowRowBuffer();
    private final List<String> warnings = new ArrayList<>();
    private String format;
    private long records;
    private long skipped;
    private long rowWarnings;
    private long startsLikeDays;

    private TraceReader(Listener listener) {
        this.listener = listener;
    }

    /** Fails with an {@link ApiException} that names the file and the cause. A truncated file only gives a warning. */
    public static TraceReader read(Path file, Listener listener) {
        TraceReader trace = new TraceReader(listener);
        try (InputStream raw = new BufferedInputStream(Files.newInputStream(file), BUFFER);
                FlowRowBuffer rows = trace.rows) {
            try {
                trace.read(raw);
            } catch (EOFException e) {
                trace.truncated();
            }
            rows.join(listener::flow);
        } catch (NoSuchFileException e) {
            throw ApiException.invalid(file.toString(), "no such file");
        } catch (CharacterCodingException e) {
            throw ApiException.invalid(
                    file.toString(),
                    "not pcap, pcapng or UTF-8 text; save a flow log as UTF-8 (in a spreadsheet, \"CSV UTF-8\"), or convert it with iconv");
        } catch (AccessDeniedException e) {
            throw ApiException.invalid(file.toString(), "permission denied");
        } catch (IOException | ApiException e) {
            throw ApiException.invalid(file.toString(), e.getMessage());
        }
        if (trace.format == null) {
            throw ApiException.invalid(file.toString(), "empty, or cut off before its header ends");
        }
        if (trace.records > 0 && trace.startsLikeDays == trace.records) {
            trace.warnings.add("the starts were read as seconds, but look like a spreadsheet's count of days;"
                    + " if they are, format that column as a date with the time");
        }
        return trace;
    }

    /** One of {@code pcap}, {@code pcapng}, {@code zeek}, {@code json}, {@code nfdump} and {@code csv}. */
    public String format() {
        return format;
    }

    /** Rows that are not IP flows, and packets of links that carry neither Ethernet nor IP. */
    public long skipped() {
        return skipped;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    void recognised(String name) {
        format = name;
    }

    void add(List<FlowRecord> readings, boolean isWholeConnection) {
        FlowRecord flow = readings.get(0);
        records++;
        startsLikeDays += SPREADSHEET_DAYS.contains(flow.start) ? 1 : 0;
        if (isWholeConnection && readings.size() == 1) {
            listener.flow(flow);
        } else {
            rows.hold(readings);
        }
    }

    void add(long time, int linkType, byte[] data, long length) {
        byte[] frame = LinkTypes.toEthernet(linkType, data);
        if (frame == null) {
            skip();
        } else {
            records++;
            listener.packet(
                    new CapturedPacket(time, frame, Math.max(length, data.length) + frame.length - data.length));
        }
    }

    void skip() {
        skipped++;
    }

    /** Only the first few are listed one by one. */
    void warn(String warning) {
        if (++rowWarnings <= MAX_ROW_WARNINGS + 1) {
            warnings.add(rowWarnings <= MAX_ROW_WARNINGS ? warning : "there are more rows like these");
        }
    }

    void truncated() {
        warnings.add("the file is cut short; read the " + records + " whole records before that");
    }

    private void read(InputStream raw) throws IOException {
        InputStream stream =
                peek(raw) >>> 16 == GZIP ? new BufferedInputStream(new GZIPInputStream(raw, BUFFER), BUFFER) : raw;
        int magic = peek(stream);
        if (PcapReader.hasMagic(magic)) {
            PcapReader.read(stream, this);
        } else if (magic == PcapngReader.SECTION) {
            new PcapngReader(stream, this).read();
        } else {
            new FlowLogReader(new LineReader(stream), this, rows).read();
        }
    }

    private static int peek(InputStream stream) throws IOException {
        stream.mark(Integer.BYTES);
        byte[] first = Arrays.copyOf(stream.readNBytes(Integer.BYTES), Integer.BYTES);
        stream.reset();
        return ByteBuffer.wrap(first).getInt();
    }
}
