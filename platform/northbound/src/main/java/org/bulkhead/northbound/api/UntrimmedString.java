package org.bulkhead.northbound.api;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.bulkhead.runtime.api.ApiException;

/** Marks a request's string that is neither trimmed nor limited in length: a password, or PEM text. */
@JacksonAnnotationsInside
@JsonDeserialize(using = UntrimmedString.Deserializer.class)
@Retention(RetentionPolicy.RUNTIME)
public @interface UntrimmedString {
    /** Refuses a number, which may have lost its leading zeros. */
    final class Deserializer extends JsonDeserializer<String> {
        @Override
        public String deserialize(JsonParser in, DeserializationContext context) throws IOException {
            if (!in.hasToken(JsonToken.VALUE_STRING)) {
                throw ApiException.invalid("body", "expected a string");
            }
            return in.getText();
        }
    }
}
