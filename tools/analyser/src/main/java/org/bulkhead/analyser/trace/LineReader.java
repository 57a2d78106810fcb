package org.bulkhead.analyser.trace;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import org.bulkhead.runtime.api.ApiException;

/** The lines of a UTF-8 text, however they end, and without byte order marks. */
final class LineReader {
    private static final int MAX_LINE = 1 << 20;

    private final Reader reader;
    private final char[] buffer = new char[1 << 13];
    private final StringBuilder line = new StringBuilder();
    private int at;
    private int end;
    private boolean afterReturn;
    private boolean ended = true;
    private long number;

    LineReader(InputStream stream) {
        reader = new InputStreamReader(stream, StandardCharsets.UTF_8.newDecoder());
    }

    /** Null at the end. */
    String next() throws IOException {
        line.setLength(0);
        while (at < end || fill()) {
            char c = buffer[at++];
            boolean secondHalf = c == '\n' && afterReturn;
            afterReturn = c == '\r';
            if (!secondHalf && (c == '\n' || c == '\r')) {
                number++;
                return line.toString();
            }
            if (!secondHalf && c != '\ufeff') {
                line.append(c);
            }
            if (line.length() > MAX_LINE) {
                throw ApiException.invalid(
                        "line " + (number + 1), "longer than the limit of " + MAX_LINE + " characters");
            }
        }
        if (line.length() == 0) {
            return null;
        }
        number++;
        ended = false;
        return line.toString();
    }

    /** Gives lines to a parser that may need more than one. It reads no further ahead than the parser asks. */
    final class Feed extends Reader {
        private CharBuffer left;
        private long allowance;

        /**
         * Starts with a line that was read already, and ends once more than {@code maxMore} characters have followed
         * it.
         */
        Feed from(String latest, long maxMore) {
            left = CharBuffer.wrap((latest + '\n').toCharArray());
            allowance = maxMore;
            return this;
        }

        @Override
        public int read(char[] to, int offset, int length) throws IOException {
            if (!left.hasRemaining()) {
                String more = allowance > 0 ? next() : null;
                if (more == null) {
                    return -1;
                }
                from(more, allowance - more.length() - 1);
            }
            return left.read(CharBuffer.wrap(to, offset, length));
        }

        @Override
        public void close() {}
    }

    /** Whether the latest line had its line break. One without may have been cut off. */
    boolean wasEnded() {
        return ended;
    }

    String place() {
        return "line " + number;
    }

    long number() {
        return number;
    }

    private boolean fill() throws IOException {
        at = 0;
        end = reader.read(buffer);
        return end > 0;
    }
}
