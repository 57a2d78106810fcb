package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import lombok.Getter;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** How the switches are to treat the packets of some services. The queues themselves are set up on the switches. */
public final class QosClass implements Validated, PolicyDocument.Named {
    @Getter
    @JsonProperty(required = true)
    public String name;

    @Bounds(max = 65_535)
    public int queue;

    @Bounds(max = 63)
    @JsonPropertyDescription("The mark that its packets carry, by which some switches choose the queue")
    public int dscp;

    @JsonInclude(Include.NON_DEFAULT)
    @JsonPropertyDescription("What the queue is meant to guarantee on each link")
    public int guaranteedKbps;

    @JsonInclude(Include.NON_DEFAULT)
    @JsonPropertyDescription("The most that may enter the network at one switch; 0 for no limit")
    public int limitKbps;

    @Override
    public void validate(UserInput sent) {
        PolicyDocument.checkNames(sent, "name");
        if (guaranteedKbps > 0 && queue == 0) {
            throw sent.field("queue").invalid("a guarantee needs a queue other than 0, which all other traffic shares");
        }
        if (limitKbps > 0 && limitKbps < guaranteedKbps) {
            throw sent.field("limitKbps").invalid(limitKbps + " is below guaranteedKbps");
        }
    }
}
