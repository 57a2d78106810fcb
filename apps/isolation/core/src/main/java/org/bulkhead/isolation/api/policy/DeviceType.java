package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import lombok.Getter;
import org.bulkhead.net.api.DhcpFingerprint;
import org.bulkhead.northbound.api.Bounds;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.Validated;

/** A kind of device with no user, and how its DHCP requests look. A match only proposes a device to an operator. */
public final class DeviceType implements Validated, PolicyDocument.Named {
    @Getter
    @JsonProperty(required = true)
    public String name;

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    @JsonPropertyDescription("Lists of the options that it asks for, in its order, such as \"1,3,6,15\"")
    public List<String> dhcpOptions = List.of();

    @Bounds(max = PolicyDocument.MAX_ITEMS)
    @JsonInclude(Include.NON_EMPTY)
    @JsonPropertyDescription("Texts with which its vendor class begins")
    public List<String> vendorClasses = List.of();

    @Override
    public void validate(UserInput sent) {
        PolicyDocument.checkNames(sent, "name");
        dhcpOptions = sent.field("dhcpOptions").list(PolicyDocument.MAX_ITEMS, options -> {
            String list = options.text().replace(" ", "");
            if (!list.matches("[0-9]{1,3}(,[0-9]{1,3})++")) {
                throw options.isNot("a list of DHCP options in quotes, such as \"1,3,6,15\"");
            }
            return list;
        });
        if (vendorClasses.contains("")) {
            throw sent.field("vendorClasses").invalid("an empty text would match every device");
        }
    }

    /** With both lists, a request must fit both. */
    public boolean matches(DhcpFingerprint request) {
        return (!dhcpOptions.isEmpty() || !vendorClasses.isEmpty())
                && (dhcpOptions.isEmpty() || dhcpOptions.contains(request.options))
                && (vendorClasses.isEmpty() || vendorClasses.stream().anyMatch(request.vendorClass::startsWith));
    }
}
