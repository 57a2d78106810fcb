package org.bulkhead.northbound.relay;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyName;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.runtime.api.Json;

/** Binds the options and arguments that Karaf gave a command to JSON, by the names of their fields. */
public final class CommandOptions extends NopAnnotationIntrospector {
    public static final ObjectMapper MAPPER = Json.newMapper()
            .setAnnotationIntrospector(new CommandOptions())
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS);
    private static final long serialVersionUID = 1L;

    @Override
    public PropertyName findNameForSerialization(Annotated field) {
        return field.hasAnnotation(Option.class) || field.hasAnnotation(Argument.class)
                ? PropertyName.USE_DEFAULT
                : null;
    }

    @Override
    public PropertyName findNameForDeserialization(Annotated field) {
        return findNameForSerialization(field);
    }
}
