package org.bulkhead.northbound.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import java.io.InputStream;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.Json;

/** A file or a request's body in JSON or YAML, which can tell on what line a field stands. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class UserDocument {
    private static final Pattern STEP = Pattern.compile("\\[(\\d+)]|([^.\\[]+)");

    public enum Format {
        JSON,
        YAML;

        /** Takes a Content-Type or an Accept header, which may be null. */
        public static Format ofMediaType(String header) {
            return header != null && header.matches("(?i)\\s*(application|text)/(x-)?yaml\\b.*") ? YAML : JSON;
        }

        public static Format ofFileName(String name) {
            return name.matches("(?is).*\\.ya?ml") ? YAML : JSON;
        }
    }

    public final JsonNode tree;
    /** Gives the line of each of some JSON pointers. */
    private final Function<Set<String>, Map<String, Integer>> lines;

    public static UserDocument read(InputStream stream, Format format, int maxBytes) {
        if (format == Format.YAML) {
            return YamlCodec.read(Json.bytes(stream, Math.min(maxBytes, YamlCodec.MAX_BYTES)));
        }
        byte[] bytes = Json.bytes(stream, maxBytes);
        return new UserDocument(Json.read(bytes), pointers -> Json.linesOf(bytes, pointers));
    }

    public static String toYaml(Object value) {
        return YamlCodec.write(Json.tree(value));
    }

    /** The line of each field, such as {@code services[2].ports}. One that is missing has the line of its entry. */
    public Map<String, Integer> linesOf(Set<String> fields) {
        Map<String, String> pointers = Maps.toMap(fields, this::pointerTo);
        return Maps.transformValues(pointers, lines.apply(Set.copyOf(pointers.values()))::get);
    }

    private String pointerTo(String field) {
        StringBuilder pointer = new StringBuilder();
        JsonNode node = tree;
        for (Matcher step = STEP.matcher(field); step.find(); ) {
            boolean isIndex = step.group(1) != null;
            if (isIndex && !node.isArray()) {
                continue; // A single value stands for a list.
            }
            node = isIndex ? node.path(Integer.parseInt(step.group(1))) : node.path(step.group(2));
            if (node.isMissingNode()) {
                break;
            }
            pointer.append('/')
                    .append(step.group(isIndex ? 1 : 2).replace("~", "~0").replace("/", "~1"));
        }
        return pointer.toString();
    }
}
