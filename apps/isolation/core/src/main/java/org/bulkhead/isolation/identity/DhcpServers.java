package org.bulkhead.isolation.identity;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.Repository;
import org.onlab.packet.IpAddress;

/** The servers that a relay has answered for. A renewal goes past the relay, to such a server (RFC 2131, 4.3.2). */
public final class DhcpServers {
    private static final int MAX_REMOTE = 1_000;

    private final EngineContext context;
    private final Repository<IpAddress> records;
    private final Set<IpAddress> remote = new TreeSet<>();

    public DhcpServers(EngineContext context, Repository<IpAddress> records) {
        this.context = context;
        this.records = records;
        remote.addAll(records.load());
    }

    /** Takes the server that an answer of one of the policy's servers or relays names. */
    public void remember(IpAddress server) {
        if (isBehindRelay(server) && remote.size() < MAX_REMOTE && remote.add(server)) {
            records.save(server);
        }
    }

    public boolean isRemote(IpAddress address) {
        return remote.contains(address) && isBehindRelay(address);
    }

    /** The policy's servers and relays in the address's network, and then the servers behind those relays. */
    public Stream<IpAddress> servingNetworkOf(IpAddress leased) {
        Policy policy = context.policy();
        List<IpAddress> local = policy.dhcpServers.stream()
                .filter(server -> server.isIp4() && policy.networkOf(server).equals(policy.networkOf(leased)))
                .collect(Collectors.toList());
        return Stream.concat(local.stream(), remote.stream().filter(server -> isBehind(local, server)));
    }

    private boolean isBehindRelay(IpAddress address) {
        return isBehind(context.policy().dhcpServers, address);
    }

    private boolean isBehind(List<IpAddress> relays, IpAddress address) {
        return context.policy()
                .locationOf(address)
                .router
                .filter(router -> router.addresses.stream().anyMatch(relays::contains))
                .isPresent();
    }
}
