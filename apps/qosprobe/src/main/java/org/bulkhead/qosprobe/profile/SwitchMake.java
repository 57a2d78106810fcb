package org.bulkhead.qosprobe.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;

/** What a switch says that it is. */
public final class SwitchMake {
    private static final List<String> FIELDS = List.of("manufacturer", "hardware", "firmware");

    private final List<String> values;

    public SwitchMake(String manufacturer, String hardware, String firmware) {
        values = List.of(manufacturer, hardware, firmware);
    }

    static SwitchMake read(JsonNode json) {
        return new SwitchMake(
                json.path("manufacturer").asText(),
                json.path("hardware").asText(),
                json.path("firmware").asText());
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        FIELDS.forEach(field -> json.put(field, values.get(FIELDS.indexOf(field))));
        return json;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SwitchMake && values.equals(((SwitchMake) other).values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return SafeText.printable(String.join(" ", values));
    }
}
