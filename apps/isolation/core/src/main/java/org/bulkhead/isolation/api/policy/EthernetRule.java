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
import org.onlab.packet.MacAddress;

/** Lets devices send frames that belong to no connection. They may have no IP address, so it names them by MAC. */
public final class EthernetRule implements Validated, PolicyDocument.Named {
    @Getter
    @JsonProperty(required = true)
    public String name;

    @JsonInclude(Include.NON_EMPTY)
    public String description = "";

    @JsonProperty(required = true)
    public FrameType type;

    @Bounds(min = 1, max = PolicyDocument.MAX_ENTRIES)
    public List<MacAddress> from;

    @Bounds(max = PolicyDocument.MAX_ENTRIES)
    @JsonInclude(Include.NON_EMPTY)
    @JsonPropertyDescription("Without it, any device")
    public List<MacAddress> to = List.of();

    @Override
    public void validate(UserInput sent) {
        PolicyDocument.checkNames(sent, "name");
    }
}
