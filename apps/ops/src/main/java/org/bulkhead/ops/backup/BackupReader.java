package org.bulkhead.ops.backup;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.AbstractIterator;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;

/** The lines of a backup, within limits. They end without a problem only if the checksum is there and right. */
final class BackupReader extends AbstractIterator<JsonNode> implements Closeable {
    private static final int MAX_LINE_BYTES = 8 << 20;
    private static final long MAX_UNPACKED_BYTES = 1L << 30;
    private static final int MAX_TRAILING_BYTES = 100;
    private static final int GZIP_FIRST_BYTE = 0x1f;

    private final Hasher checksum = Hashing.sha256().newHasher();
    private final InputStream file;
    private InputStream in;
    private long bytes;
    private long number;

    BackupReader(Path path) throws IOException {
        file = new BufferedInputStream(Files.newInputStream(path));
    }

    long bytesRead() {
        return bytes;
    }

    ApiException damaged(String cause) {
        return ApiException.invalid(
                "backup", number <= 1 ? "not a backup of Bulkhead's" : "damaged at line " + number + ": " + cause);
    }

    @Override
    public void close() throws IOException {
        (in == null ? file : in).close();
    }

    @Override
    protected JsonNode computeNext() {
        try {
            byte[] line = readLine();
            JsonNode record = parse(line);
            if (!record.has("sha256")) {
                checksum.putBytes(line).putByte((byte) '\n');
                return record;
            }
            if (!record.get("sha256").asText().equals(checksum.hash().toString()) || !isAtEnd()) {
                throw damaged("the checksum is not that of the content");
            }
            return endOfData();
        } catch (IOException e) {
            throw damaged("it cannot be unpacked (" + e.getMessage() + ")");
        }
    }

    private boolean isAtEnd() throws IOException {
        String rest = new String(in.readNBytes(MAX_TRAILING_BYTES), US_ASCII);
        return rest.isBlank() && in.read() == -1;
    }

    private JsonNode parse(byte[] line) {
        try {
            return Json.read(new ByteArrayInputStream(line), MAX_LINE_BYTES);
        } catch (ApiException e) {
            throw damaged("not valid JSON");
        }
    }

    private byte[] readLine() throws IOException {
        number++;
        if (in == null) {
            // Some browsers unpack what they download.
            file.mark(1);
            boolean packed = file.read() == GZIP_FIRST_BYTE;
            file.reset();
            in = packed ? new BufferedInputStream(new GZIPInputStream(file)) : file;
        }
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int last = -1;
        for (int next = in.read(); next != '\n' && !(next == -1 && last == '}'); next = in.read()) {
            if (next == -1) {
                throw damaged("it is cut short");
            }
            if (line.size() == MAX_LINE_BYTES) {
                throw damaged("longer than the limit of " + MAX_LINE_BYTES + " bytes");
            }
            line.write(next);
            last = next;
        }
        bytes += line.size() + 1;
        if (bytes > MAX_UNPACKED_BYTES) {
            throw ApiException.tooLarge("backup: unpacks to more than the limit of " + MAX_UNPACKED_BYTES + " bytes");
        }
        // Copied as text, an unpacked backup may have gained Windows's line ends or lost its last one.
        return Arrays.copyOf(line.toByteArray(), line.size() - (last == '\r' ? 1 : 0));
    }
}
