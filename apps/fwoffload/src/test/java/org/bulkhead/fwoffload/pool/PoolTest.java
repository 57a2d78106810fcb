package org.bulkhead.fwoffload.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class PoolTest {
    private static final String CLOSED = "closed";

    private final Set<IpAddress> connected = new HashSet<>();
    private final List<String> deaths = new ArrayList<>();
    private long now = 1_000_000;
    private final Pool pool = Pools.wired(deaths, now);

    @Test
    void nothingPassesUntilAFirewallHasReported() {
        assertThat(steer(1)).isEqualTo(CLOSED);
        assertThatThrownBy(() -> pool.heard("stranger", false, now)).hasMessageContaining("wires no firewall");
    }

    @Test
    void devicesThatHaveLongBeenIdleAreNoLoadButKeepTheirFirewall() {
        pass(100, "a", "b");
        assertThat(List.of(steer(1), steer(2), steer(3))).containsExactly("a", "b", "a");
        connected.add(device(2));

        pass(Pool.ACTIVE_MILLIS + 1_000, "a", "b");

        assertThat(List.of(steer(4), steer(2), steer(1))).containsExactly("a", "b", "a");
    }

    @Test
    void aSilentFirewallsDevicesMoveAndDoNotComeBack() {
        pass(3_000, "a", "b");
        steer(1);

        pass(1_900, "b");
        assertThat(steer(1)).isEqualTo("a");
        pass(300, "b");
        assertThat(steer(1)).isEqualTo("b");
        pass(100, "a", "b");
        assertThat(steer(1)).isEqualTo("b");
    }

    @Test
    void aControllerThatWasHeldUpBlamesNoFirewall() {
        pass(100, "a", "b");

        now += 10_000;
        pool.tick(now);

        assertThat(deaths).isEmpty();
    }

    @Test
    void afterARestartADeviceWaitsForItsOwnFirewallButNotForLong() {
        pool.restore(Map.of(device(1), "b"), Set.of());
        pass(60_000);

        pass(1_000, "a");
        assertThat(steer(1)).isEqualTo(CLOSED);
        pass(1_200, "a");
        assertThat(steer(1)).isEqualTo("a");
    }

    @Test
    void aDrainWaitsForConnectionsAndForAnotherFirewall() {
        pass(100, "a");
        steer(1);
        steer(2);
        connected.add(device(1));
        pool.setDrained("a", true);

        pass(5_000, "a");
        assertThat(List.of(steer(1), steer(2), steer(3))).containsExactly("a", "a", CLOSED);
        pass(5_000, "a", "b");
        assertThat(List.of(steer(1), steer(2), steer(3))).containsExactly("a", "b", "b");
        pool.evacuate("a");
        assertThat(steer(1)).isEqualTo("b");
    }

    @Test
    void aDrainWaitsUntilTheFirewallHasToldOfAllItsConnections() {
        pool.restore(Map.of(device(1), "a"), Set.of("a"));
        for (int i = 0; i < 50; i++) {
            pool.heard("a", true, now);
            pass(100, "b");
        }
        assertThat(pool.assignments()).containsKey(device(1));

        pass(2_000, "a", "b");

        assertThat(pool.assignments()).isEmpty();
    }

    @Test
    void anUnpluggedOrRewiredFirewallIsDeadAtOnce() {
        pass(100, "a", "b");

        pool.plug(Set.of(Pools.B));
        pool.wire(List.of(Pools.A, Pools.firewall("b", 5)));

        assertThat(deaths).containsExactly("a", "b");
        assertThatThrownBy(() -> pool.heard("a", false, now)).hasMessageContaining("is down");
    }

    @Test
    void theDevicesAreBounded() {
        pass(100, "a");
        for (int i = 0; i <= Pool.MAX_DEVICES; i++) {
            pool.steered(device(i), "a", now - Pool.MAX_DEVICES + i);
        }

        pool.review(connected::contains, now);

        assertThat(pool.assignments().size()).isLessThan(Pool.MAX_DEVICES);
        assertThat(pool.vouches("a", device(0), now)).isFalse();
        assertThat(pool.vouches("a", device(Pool.MAX_DEVICES), now)).isTrue();
    }

    @Test
    void badWiringIsRefusedByName() {
        String ports = "'inside': 'of:0000000000000001/1', 'outside': 'of:0000000000000002/2'";
        assertThatThrownBy(() -> read("{'firewalls': [{'name': 'a', " + ports + "}]}"))
                .hasMessage("firewalls[0].outside: must be on the same switch as inside");
        assertThatThrownBy(() -> read("{'sflow': {}}")).hasMessageStartingWith("sflow.from: ");
        assertThatThrownBy(() -> read("{'firewall': []}")).hasMessageContaining("unknown field");
    }

    private static Wiring read(String json) throws JsonProcessingException {
        return Wiring.read(Input.of(Json.parse(json.replace('\'', '"'))));
    }

    private void pass(long millis, String... reporting) {
        for (long end = now + millis; now < end; now += 100) {
            List.of(reporting).forEach(name -> pool.heard(name, false, now));
            pool.tick(now);
            pool.review(connected::contains, now);
        }
    }

    private String steer(int number) {
        Optional<String> chosen = pool.firewallFor(device(number)).map(firewall -> firewall.name);
        chosen.ifPresent(name -> pool.steered(device(number), name, now));
        return chosen.orElse(CLOSED);
    }

    private static IpAddress device(int number) {
        return IpAddress.valueOf(0x0a000000 + number);
    }
}
