package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.LinkedHashSet;
import java.util.List;
import lombok.Getter;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** A standing rule as the policy spells it. One service is written as {@code service}, and several as {@code services}. */
@JsonInclude(Include.NON_EMPTY)
public final class RuleDocument implements Validated, PolicyDocument.Named {
    @Getter
    @JsonProperty(required = true)
    public String name;

    public String description = "";

    @Bounds(min = 1, max = PolicyDocument.MAX_ENTRIES)
    public List<AddressEntry> from;

    public String service;

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    public List<String> services = List.of();

    @Override
    public void validate(UserInput sent) {
        PolicyDocument.checkNames(sent, "name", "service");
        if (services.isEmpty()) {
            sent.field("service").required();
        } else if (service != null) {
            throw sent.field("services").invalid("a rule has either service or services, not both");
        }
        List<String> all = List.copyOf(new LinkedHashSet<>(serviceNames()));
        service = all.size() == 1 ? all.get(0) : null;
        services = all.size() == 1 ? List.of() : all;
    }

    public List<String> serviceNames() {
        return service == null ? services : List.of(service);
    }
}
