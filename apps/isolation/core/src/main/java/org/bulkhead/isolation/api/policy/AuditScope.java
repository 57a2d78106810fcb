package org.bulkhead.isolation.api.policy;

import java.util.Optional;
import java.util.Set;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.net.api.PrefixTable;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

/** Who is in audit mode: the sources in {@code auditMode}, less the devices that {@code enforced} names. */
public final class AuditScope {
    private final PrefixTable<IpPrefix> sources = new PrefixTable<>();
    private final Policy policy;

    AuditScope(Policy policy) {
        this.policy = policy;
        policy.auditMode.forEach(prefix -> sources.add(prefix, prefix));
    }

    /** By the address alone. Its device may still be one that is {@link #excludes left out}. */
    public boolean lists(IpAddress source) {
        return sources.longestMatch(source).isPresent();
    }

    public boolean excludes(Binding device) {
        return policy.document.enforced != null && policy.document.enforced.covers(device);
    }

    /** For an address of this device, or one behind it. */
    public boolean covers(IpAddress source, Binding device) {
        return lists(source) && !excludes(device);
    }

    /** Whether it covers the device, or anything behind it. One with no address counts if all addresses do. */
    public boolean covers(Binding device) {
        Set<IpAddress> addresses = device.addresses().isEmpty() ? Set.of(IpAddress.valueOf(0)) : device.addresses();
        return !policy.auditMode.isEmpty()
                && !excludes(device)
                && (addresses.stream().anyMatch(this::lists)
                        || policy.routerAt(device.station)
                                .filter(this::listsAnyBehind)
                                .isPresent());
    }

    private boolean listsAnyBehind(Router router) {
        return router.prefixes.stream()
                        .anyMatch(prefix -> !sources.covering(prefix).isEmpty())
                || policy.auditMode.stream()
                        .anyMatch(prefix ->
                                policy.locationOf(prefix.address()).router.equals(Optional.of(router)));
    }
}
