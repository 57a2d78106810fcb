package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import lombok.AccessLevel;
import lombok.EqualsAndHashCode;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Addresses;
import org.bulkhead.northbound.api.UserInput;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** An item of a list of addresses: an address, a prefix, or {@code $name} for an address set or a device type. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
@EqualsAndHashCode
public final class AddressEntry {
    /** Exactly one of the two is null. */
    final IpPrefix prefix;

    final String set;

    public static AddressEntry of(IpAddress address) {
        return of(address.toIpPrefix());
    }

    public static AddressEntry of(IpPrefix prefix) {
        return new AddressEntry(prefix, null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static AddressEntry read(UserInput input) {
        return input.text().startsWith("$")
                ? new AddressEntry(null, input.text().substring(1))
                : of(Addresses.prefix(input));
    }

    @JsonValue
    @Override
    public String toString() {
        return set == null ? Addresses.format(prefix) : "$" + set;
    }
}
