package org.bulkhead.isolation.portal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.bulkhead.isolation.portal.admin.DefaultPortalService;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.northbound.api.TextTable;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.SafeText;

/** What the portal's commands share. */
public abstract class PortalCommand extends ShellCommand {
    static DefaultPortalService portal() {
        return service(DefaultPortalService.class);
    }

    /** Secrets come from files on the controller, since the shell keeps a history of its arguments. */
    static <T> T read(String file, Function<InputStream, T> reader) {
        try (InputStream stream = open(file)) {
            return reader.apply(stream);
        } catch (IOException | UncheckedIOException e) {
            throw Problem.invalid("file", SafeText.quoted(file) + " cannot be read: " + e.getMessage());
        }
    }

    static JsonNode json(String file) {
        return read(file, stream -> Json.read(stream, RestResource.MAX_BODY_BYTES));
    }

    static String text(String file) {
        return read(file, stream -> {
            try {
                return new String(stream.readNBytes(RestResource.MAX_BODY_BYTES), UTF_8).replace("\ufeff", "");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    void printFields(JsonNode object) {
        List<String> lines = new ArrayList<>();
        object.fields().forEachRemaining(field -> {
            JsonNode value = field.getValue();
            if (field.getKey().equals("warnings")) {
                value.forEach(warning -> lines.add("WARNING: " + warning.asText()));
            } else if (!value.asText().startsWith("-----BEGIN")) {
                lines.add(field.getKey() + ": " + (value.isObject() ? value.toString() : TextTable.cell(value)));
            }
        });
        print(object, lines);
    }
}
