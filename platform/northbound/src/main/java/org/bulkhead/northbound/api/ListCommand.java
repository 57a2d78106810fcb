package org.bulkhead.northbound.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import com.google.common.reflect.TypeToken;
import java.lang.reflect.Type;
import java.util.Map;
import org.bulkhead.runtime.api.Json;

/** A command that prints typed rows, which can be filtered by any of their fields. */
public abstract class ListCommand<T> extends PageCommand {
    protected ListCommand(String name, String... columns) {
        super(name, columns);
    }

    protected abstract Iterable<T> rows();

    @Override
    protected final JsonNode page(Map<String, String> query) {
        Type row = TypeToken.of(getClass())
                .resolveType(ListCommand.class.getTypeParameters()[0])
                .getType();
        return new ListQuery(query, Json.fieldsOf(row)).page(name, Streams.stream(rows()));
    }
}
