package org.bulkhead.fwoffload.pool;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.fwoffload.api.FirewallStatus;
import org.bulkhead.isolation.api.Firewall;
import org.onlab.packet.IpAddress;

/** A firewall's state in the pool. */
@RequiredArgsConstructor
final class PoolMember {
    final Firewall firewall;
    boolean plugged = true;
    boolean alive;
    /** Changes whenever its connections may have been forgotten, which tells its agent to repeat them. */
    long session;

    long lastReport;
    Optional<Integer> utilisationPercent = Optional.empty();
    /** Until then it may have connections that have not been reported. */
    long uncertainUntil;
    /** The IP versions of its devices that were active lately. */
    final Multiset<IpAddress.Version> load = EnumMultiset.create(IpAddress.Version.class);

    FirewallStatus.State state() {
        return alive
                ? FirewallStatus.State.ALIVE
                : plugged ? FirewallStatus.State.SILENT : FirewallStatus.State.UNPLUGGED;
    }
}
