package org.bulkhead.telemetry.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableSet;
import java.util.List;
import java.util.Map;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.runtime.api.Json;

/** Pages the history for REST and the shell. The database applies the filters that it can, and the rest are as for any list. */
public final class FlowPages {
    private FlowPages() {}

    public static JsonNode page(TelemetryService telemetry, Map<String, String> parameters) {
        FlowQuery query = FlowQuery.takeFrom(parameters);
        List<String> fields = ImmutableSet.<String>builder()
                .addAll(FlowQuery.NAMES)
                .addAll(Json.fieldsOf(AttributedFlow.class))
                .build()
                .asList();
        return new ListQuery(parameters, fields).page("flows", telemetry.flows(query));
    }
}
