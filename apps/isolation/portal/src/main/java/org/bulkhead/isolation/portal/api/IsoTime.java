package org.bulkhead.isolation.portal.api;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Instant;
import org.bulkhead.runtime.api.Json;

/** Marks milliseconds since the epoch that are ISO 8601 text in storage as well as in replies. */
@JacksonAnnotationsInside
@JsonSerialize(converter = IsoTime.Format.class)
@JsonDeserialize(converter = IsoTime.Parse.class)
@Retention(RetentionPolicy.RUNTIME)
public @interface IsoTime {
    final class Format extends StdConverter<Long, String> {
        @Override
        public String convert(Long millis) {
            return Json.time(millis);
        }
    }

    final class Parse extends StdConverter<String, Long> {
        @Override
        public Long convert(String text) {
            return Instant.parse(text).toEpochMilli();
        }
    }
}
