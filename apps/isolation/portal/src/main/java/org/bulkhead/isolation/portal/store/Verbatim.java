package org.bulkhead.isolation.portal.store;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Problem;

/** Reads the fields that {@link Input} would trim or find too long: passwords and PEM text. */
public final class Verbatim {
    private Verbatim() {}

    public static Optional<String> optional(JsonNode object, String field) {
        return object.hasNonNull(field) ? Optional.of(required(object, field)) : Optional.empty();
    }

    public static String required(JsonNode object, String field) {
        if (!object.path(field).isTextual()) {
            throw Problem.invalid(field, object.hasNonNull(field) ? "expected a string" : "required");
        }
        return object.get(field).textValue();
    }
}
