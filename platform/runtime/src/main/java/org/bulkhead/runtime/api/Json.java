package org.bulkhead.runtime.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.runtime.json.Mappers;

/** Reads JSON within limits, and converts between JSON and typed values. */
public final class Json {
    public static final int MAX_DEPTH = 16;
    private static final int MAX_TOKENS = 5_000_000;
    private static final int MAX_NUMBER_LENGTH = 32;

    private static final ObjectMapper MAPPER = Mappers.API;

    private Json() {}

    /** Reads a user's document, in UTF-8 or UTF-16, with or without a byte order mark. */
    public static JsonNode read(InputStream stream, int maxBytes) {
        return read(bytes(stream, maxBytes));
    }

    /** All of a user's stream, unless it is too long. */
    public static byte[] bytes(InputStream stream, int maxBytes) {
        try {
            byte[] bytes = ByteStreams.toByteArray(ByteStreams.limit(stream, maxBytes + 1L));
            if (bytes.length > maxBytes) {
                throw ApiException.tooLarge("body: larger than the limit of " + maxBytes + " bytes");
            }
            return bytes;
        } catch (IOException e) {
            throw ApiException.invalid("body", "cannot be read: " + e.getMessage());
        }
    }

    public static JsonNode read(byte[] bytes) {
        try {
            checkLimits(bytes);
            return MAPPER.readTree(bytes);
        } catch (JsonProcessingException e) {
            // The rest of Jackson's message describes its own internals.
            String cause =
                    e.getOriginalMessage().split("\\R| \\(start marker| \\(for | \\(not recognized|: enable ", 2)[0];
            throw ApiException.invalid(place(e.getLocation()), "not valid JSON: " + SafeText.printable(cause));
        } catch (IOException e) {
            throw ApiException.invalid("body", "cannot be read: " + e.getMessage());
        }
    }

    /** The line on which each of some JSON pointers begins, in a document that {@link #read} has accepted. */
    public static Map<String, Integer> linesOf(byte[] bytes, Set<String> pointers) {
        Map<String, Integer> lines = new HashMap<>();
        try (JsonParser parser = MAPPER.getFactory().createParser(bytes)) {
            while (lines.size() < pointers.size() && parser.nextToken() != null) {
                String pointer = parser.getParsingContext().pathAsPointer().toString();
                if (pointers.contains(pointer)) {
                    lines.putIfAbsent(pointer, parser.getTokenLocation().getLineNr());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return lines;
    }

    /** Reads what Bulkhead itself wrote. */
    public static JsonNode parse(String text) throws JsonProcessingException {
        return MAPPER.readTree(text);
    }

    /** On one line, with every other character escaped. */
    public static String ascii(JsonNode document) {
        try {
            return MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(document);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A value as replies show it. */
    public static JsonNode tree(Object value) {
        return value instanceof JsonNode ? (JsonNode) value : MAPPER.valueToTree(value);
    }

    /** The names of the fields that {@link #tree} gives an object of this type. */
    public static List<String> fieldsOf(Type type) {
        SerializationConfig config = MAPPER.getSerializationConfig();
        return config.<BeanDescription>introspect(MAPPER.constructType(type)).findProperties().stream()
                .filter(BeanPropertyDefinition::couldSerialize)
                .flatMap(field -> field.getAccessor().hasAnnotation(JsonUnwrapped.class)
                        ? fieldsOf(field.getPrimaryType()).stream()
                        : Stream.of(field.getName()))
                .collect(Collectors.toList());
    }

    /** A value as it is stored, or sent to another node. */
    public static JsonNode encode(Object value) {
        return value instanceof JsonNode ? (JsonNode) value : Mappers.STORAGE.valueToTree(value);
    }

    /** Reverses {@link #encode}. A constructor argument that is missing must be an Optional or a primitive. */
    public static <T> T decode(JsonNode encoded, Class<T> type) {
        return type.isInstance(encoded) ? type.cast(encoded) : Mappers.STORAGE.convertValue(encoded, type);
    }

    /** With Jackson's defaults. Use it in place of {@code new ObjectMapper()}, which keeps classes loaded. */
    public static ObjectMapper newMapper() {
        return Mappers.blank();
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /** A time as every API shows it: ISO 8601, in UTC. */
    public static String time(long epochMillis) {
        return Instant.ofEpochMilli(epochMillis).toString();
    }

    /** Jackson builds a tree by recursion and without bounds, so the tokens are looked over first. */
    private static void checkLimits(byte[] bytes) throws IOException {
        try (JsonParser parser = MAPPER.getFactory().createParser(bytes)) {
            int depth = 0;
            int tokens = 0;
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (depth == 0 && tokens > 0) {
                    throw ApiException.invalid(place(parser.getTokenLocation()), "text after the end of the document");
                }
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (depth > MAX_DEPTH) {
                    throw ApiException.invalid(place(parser.getTokenLocation()), "nested deeper than " + MAX_DEPTH);
                }
                if (token.isNumeric() && parser.getTextLength() > MAX_NUMBER_LENGTH) {
                    throw ApiException.invalid(place(parser.getTokenLocation()), "the number is too long");
                }
                if (++tokens > MAX_TOKENS) {
                    throw ApiException.tooLarge("body: more than the limit of " + MAX_TOKENS + " JSON tokens");
                }
            }
            if (tokens == 0) {
                throw ApiException.invalid("body", "empty, where a JSON document is expected");
            }
        }
    }

    private static String place(JsonLocation location) {
        return location == null ? "body" : "body, line " + location.getLineNr() + " column " + location.getColumnNr();
    }
}
