package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import lombok.Getter;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** A statement about the policy that every change must keep true, such as "guests never reach erp". */
@JsonInclude(Include.NON_EMPTY)
public final class TestDocument implements Validated, PolicyDocument.Named {
    @Getter
    @JsonProperty(required = true)
    public String name;

    public String description = "";

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    @JsonPropertyDescription("Devices at these addresses, under the standing rules")
    public List<AddressEntry> from = List.of();

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    @JsonPropertyDescription("Users who are in one of these groups alone, on any device")
    public List<String> groups = List.of();

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    @JsonPropertyDescription("Services of which they must be able to reach all")
    public List<String> reach = List.of();

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    @JsonPropertyDescription("Services of which they must reach no part")
    public List<String> neverReach = List.of();

    @Override
    public void validate(UserInput sent) {
        PolicyDocument.checkNames(sent, "name");
        if (from.isEmpty() && groups.isEmpty()) {
            throw sent.field("from").invalid("a test needs from, groups or both");
        }
        if (reach.isEmpty() && neverReach.isEmpty()) {
            throw sent.field("reach").invalid("a test needs reach, neverReach or both");
        }
    }
}
