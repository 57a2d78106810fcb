package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import lombok.Getter;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onlab.packet.IpPrefix;

/** Lets addresses use a service with no grant and no end: for printers, servers, and what is open to all. */
public final class StandingRule implements Validated, PolicyDocument.Named {
    @Getter
    @JsonProperty(required = true)
    public String name;

    @JsonInclude(Include.NON_EMPTY)
    public String description = "";

    @Bounds(min = 1, max = PolicyDocument.MAX_ENTRIES)
    public List<IpPrefix> from;

    @JsonProperty(required = true)
    public String service;

    @Override
    public void validate(UserInput sent) {
        PolicyDocument.checkNames(sent, "name", "service");
    }
}
