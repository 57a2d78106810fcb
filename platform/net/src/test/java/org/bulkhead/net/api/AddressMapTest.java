package org.bulkhead.net.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;

class AddressMapTest {
    @Property(tries = 50, seed = "5")
    void itHoldsWhatAHashMapHolds(@ForAll long seed) {
        Random dice = new Random(seed);
        AddressMap<Integer> map = new AddressMap<>();
        Map<IpAddress, Integer> reference = new HashMap<>();

        for (int step = 0; step < 2000; step++) {
            IpAddress address = address(dice);
            assertThat(map.get(address)).isEqualTo(reference.get(address));
            HashedValue<Integer> hashed = map.getHashed(address);
            assertThat(hashed == null ? null : hashed.hash).isEqualTo(reference.get(address));
            assertThat(hashed == null || hashed.is(reference.get(address)) && !hashed.is(step))
                    .isTrue();
            if (dice.nextInt(3) == 0) {
                map.remove(address);
                reference.remove(address);
            } else {
                map.put(address, step);
                reference.put(address, step);
            }
        }
    }

    @Property(tries = 50, seed = "6")
    void aPrefixTableFindsThePrefixesThatContainAnAddress(@ForAll long seed) {
        Random dice = new Random(seed);
        PrefixTable<IpPrefix> table = new PrefixTable<>();
        List<IpPrefix> all = new ArrayList<>();

        for (int step = 0; step < 100; step++) {
            IpAddress address = address(dice);
            all.add(IpPrefix.valueOf(address, dice.nextInt(address.toOctets().length * 8 + 1)));
            table.add(all.get(step), all.get(step));
            IpAddress asked = address(dice);
            assertThat(table.covering(asked))
                    .isSortedAccordingTo(Comparator.comparingInt(prefix -> -prefix.prefixLength()))
                    .containsExactlyInAnyOrder(all.stream()
                            .filter(prefix -> prefix.contains(asked))
                            .toArray(IpPrefix[]::new));
        }
    }

    /** Few enough to repeat, and alike across the two families. */
    private static IpAddress address(Random dice) {
        byte[] octets = new byte[dice.nextBoolean() ? 4 : 16];
        octets[dice.nextInt(octets.length)] = (byte) (dice.nextInt(8) * 37);
        return IpAddress.valueOf(octets.length == 4 ? IpAddress.Version.INET : IpAddress.Version.INET6, octets);
    }
}
