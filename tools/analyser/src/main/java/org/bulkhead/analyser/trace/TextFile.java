package org.bulkhead.analyser.trace;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** A file of numbers in columns, which may be gzipped. */
public final class TextFile {
    private static final Splitter WORDS =
            Splitter.on(CharMatcher.whitespace().or(CharMatcher.anyOf(",;\""))).omitEmptyStrings();

    private TextFile() {}

    /** Gives the words of each line that has some and is no comment. A refusal gets the file's name and the line. */
    public static void read(Path file, Consumer<List<String>> rows) {
        try (InputStream raw = Files.newInputStream(file);
                InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
            LineReader lines = new LineReader(in);
            for (String line = lines.next(); line != null; line = lines.next()) {
                List<String> words = WORDS.splitToList(line);
                try {
                    if (!words.isEmpty() && !words.get(0).startsWith("#")) {
                        rows.accept(words);
                    }
                } catch (IllegalArgumentException e) {
                    throw ApiException.invalid(file + ", " + lines.place(), e.getMessage());
                }
            }
        } catch (NoSuchFileException e) {
            throw ApiException.invalid(file.toString(), "no such file");
        } catch (CharacterCodingException e) {
            throw ApiException.invalid(
                    file.toString(), "not UTF-8 text; save it as such, or end its name in .gz if it is gzipped");
        } catch (IOException e) {
            throw ApiException.invalid(file.toString(), "cannot be read: " + e.getMessage());
        }
    }

    /** For the consumer of {@link #read}. */
    public static double number(String word) {
        Double number = Doubles.tryParse(word);
        checkArgument(
                number != null && number >= 0 && Double.isFinite(number),
                "%s is not a number of 0 or more",
                SafeText.quoted(word));
        return number;
    }
}
