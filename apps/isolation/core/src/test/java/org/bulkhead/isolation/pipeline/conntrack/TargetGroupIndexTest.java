package org.bulkhead.isolation.pipeline.conntrack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.bulkhead.isolation.access.TargetRange;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class TargetGroupIndexTest {
    private static final List<String> PREFIXES = List.of(
            "0.0.0.0/0", "192.0.2.0/24", "192.0.2.128/26", "192.0.2.130", "10.0.1.8/30", "10.0.1.10", "10.0.1.254");
    private static final List<String> ADDRESSES = List.of(
            "8.8.8.8",
            "192.0.2.1",
            "192.0.2.129",
            "192.0.2.130",
            "192.0.2.200",
            "198.51.100.1",
            "10.0.1.9",
            "10.0.1.10",
            "10.0.1.254",
            "10.0.9.9",
            "224.0.0.251",
            "255.255.255.255",
            "169.254.1.1");
    private static final List<Integer> PORTS = List.of(1, 53, 66, 67, 68, 69, 80, 443, 1023, 1024, 5000, 65_535);
    private static final IpAddress CLIENT = IpAddress.valueOf("10.0.0.11");

    @Property(tries = 40, seed = "1", shrinking = ShrinkingMode.OFF)
    void aConnectionIsInOneBlockAtMostAndThePolicyTreatsItLikeItsGroup(@ForAll long seed) {
        Policy policy = randomPolicy(new Random(seed));
        TargetGroupIndex index = new TargetGroupIndex(policy);
        Set<TargetGroup> groups = policy.services.stream()
                .flatMap(each -> index.of(each).stream())
                .collect(Collectors.toSet());

        for (String address : ADDRESSES) {
            for (int port : PORTS) {
                FiveTuple connection = new FiveTuple(Protocol.UDP, CLIENT, 4000, IpAddress.valueOf(address), port);
                List<TargetGroup> matching = groups.stream()
                        .flatMap(group -> group.blocks.stream()
                                .filter(block -> has(block, connection))
                                .map(any -> group))
                        .collect(Collectors.toList());

                boolean carried = policy.servicesFor(connection).stream()
                                .anyMatch(service -> !address.startsWith("10.")
                                        || service.addresses.get(0).prefixLength() > 0)
                        && !address.matches("224.*|255.*|169.*")
                        && port != 67
                        && port != 68;
                assertThat(matching)
                        .as("%s", connection)
                        .hasSize(carried ? 1 : 0)
                        .allSatisfy(group -> {
                            FiveTuple first = group.firstFrom(CLIENT);
                            assertThat(policy.servicesFor(first)).isEqualTo(policy.servicesFor(connection));
                            assertThat(policy.nextHop(first.destination))
                                    .isEqualTo(policy.nextHop(connection.destination));
                            assertThat(index.idOf(connection)).hasValue(group.id);
                        });
            }
        }
    }

    @Test
    void theWholeInternetIsOneGroupThatNoFragmentCanMatch() {
        Policy policy = policy("{'name': 'all', 'addresses': '0.0.0.0/0', 'protocols': ['tcp', 'udp'],"
                + " 'ports': '1-65535', 'router': 'out'}");

        assertThat(new TargetGroupIndex(policy).of(policy.services.get(0)))
                .singleElement()
                .satisfies(group -> assertThat(group.blocks).allMatch(block -> block.firstPort > 0));
    }

    private static boolean has(TargetRange block, FiveTuple connection) {
        int mask = ~(block.lastPort - block.firstPort);
        return block.addresses.contains(connection.destination)
                && (connection.destinationPort & mask) == block.firstPort;
    }

    private static Policy randomPolicy(Random dice) {
        return policy(IntStream.range(0, 4)
                .mapToObj(number -> {
                    int first = dice.nextInt(PORTS.size());
                    return String.format(
                            "{'name': 's%d', 'addresses': '%s', 'protocols': 'udp', 'ports': '%d-%d'}",
                            number,
                            PREFIXES.get(dice.nextInt(PREFIXES.size())),
                            PORTS.get(first),
                            PORTS.get(first + dice.nextInt(PORTS.size() - first)));
                })
                .collect(Collectors.joining(",")));
    }

    private static Policy policy(String services) {
        return Campus.policy("{'networks': ['10.0.0.0/16', '10.0.1.8/30'], 'services': [" + services + "], 'routers': ["
                + "{'name': 'out', 'addresses': '10.0.1.254', 'prefixes': '0.0.0.0/0', 'attachment': 'of:0000000000000004/6'},"
                + "{'name': 'branch', 'addresses': '10.0.1.253', 'prefixes': '198.51.100.0/24',"
                + " 'attachment': 'of:0000000000000004/7'}]}");
    }
}
