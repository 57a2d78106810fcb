package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.google.common.collect.Lists;
import java.util.List;
import lombok.Getter;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;

/** A device with no user, which an operator has confirmed. Its MAC address is accepted only at its attachment. */
@JsonInclude(Include.NON_NULL)
public final class DeviceDocument implements Validated, PolicyDocument.Named {

    @Getter
    @JsonProperty(required = true)
    public String name;

    @JsonInclude(Include.NON_EMPTY)
    public String description = "";

    @JsonProperty(required = true)
    @JsonPropertyDescription("Rules and services name it as $type")
    public String type;

    @JsonProperty(required = true)
    public MacAddress mac;

    @JsonProperty(required = true)
    public ConnectPoint attachment;

    public VlanId vlan;

    @Bounds(max = 64)
    @JsonInclude(Include.NON_EMPTY)
    @JsonPropertyDescription("Those that are reserved for it, if any")
    public List<IpAddress> addresses = List.of();

    @Override
    public void validate(UserInput sent) {
        PolicyDocument.checkNames(sent, "name", "type");
    }

    Attachment location() {
        return Attachment.of(attachment, vlan, mac);
    }

    List<IpPrefix> prefixes() {
        return Lists.transform(addresses, IpAddress::toIpPrefix);
    }
}
