package org.bulkhead.fwoffload.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bulkhead.fwoffload.api.OffloadSettings;
import org.bulkhead.net.api.Protocol;
import org.junit.jupiter.api.Test;

class OffloaderTest {
    private static final OffloadPolicy ANY_BYTE = (record, signal, space, now) -> record.bytes() > 0;

    private final OffloaderFixture fixture = new OffloaderFixture(
            Map.of("tableBudget", "2", "priorityServices", "port22", "excludedServices", "port23, port24"),
            settings -> ANY_BYTE);
    private final Offloader offloader = fixture.offloader;

    @Test
    void tcpWaitsUntilItIsEstablishedAndIcmpForEver() {
        ConnectionRecord tcp = fixture.accept(Protocol.TCP, 80, 60);
        ConnectionRecord icmp = fixture.accept(Protocol.ICMP, 0, 60);
        offloader.established(icmp, fixture.now);
        run(1, Map.of(tcp, 50_000, icmp, 50_000));
        assertThat(fixture.held).isEmpty();

        offloader.established(tcp, fixture.now);
        fixture.settle();
        assertThat(tcp.isOffloaded()).isTrue();
    }

    @Test
    void aMuchHeavierConnectionDisplacesALighterOneAtOnce() {
        ConnectionRecord light = offloaded(80);
        ConnectionRecord heavy = fixture.open(80);
        run(1, Map.of(light, 100_000, heavy, 1_000_000));

        assertThat(heavy.isOffloaded()).isTrue();
        assertThat(light.lastReturn()).contains("evicted");
        assertThat(fixture.mostHeld).isEqualTo(1);
    }

    @Test
    void aSlightlyHeavierOneMustKeepItUp() {
        ConnectionRecord light = offloaded(80);
        ConnectionRecord heavy = fixture.open(80);
        run(15, Map.of(light, 100_000, heavy, 115_000));
        assertThat(light.isOffloaded()).isTrue();

        run(15, Map.of(light, 100_000, heavy, 115_000));
        assertThat(heavy.isOffloaded()).isTrue();
    }

    @Test
    void twoThatLeadInTurnsDoNotFlapEvenOnALuckySample() {
        ConnectionRecord first = offloaded(80);
        ConnectionRecord second = fixture.open(80);
        for (int round = 0; round < 50; round++) {
            run(2, Map.of(first, 130_000, second, 70_000));
            run(2, Map.of(first, 70_000, second, 130_000));
            offloader.sampled(second, 1_500, 50, fixture.now);
            fixture.settle();
        }
        assertThat(fixture.installs).isEqualTo(1);
    }

    @Test
    void priorityBeatsWeightAndExclusionBeatsAll() {
        ConnectionRecord heavy = offloaded(80);
        ConnectionRecord favoured = fixture.open(22);
        ConnectionRecord excluded = fixture.open(24);
        offloader.request(excluded, fixture.now);
        run(10, Map.of(heavy, 1_000_000, favoured, 10, excluded, 9_000_000));

        assertThat(favoured.isOffloaded()).isTrue();
        assertThat(fixture.installs).isEqualTo(2);
    }

    @Test
    void nobodyIsEvictedForAConnectionThatAnotherSwitchHasNoRoomFor() {
        fixture.routes.putAll(Map.of(22, List.of("s2"), 81, List.of("s1", "s2")));
        ConnectionRecord light = offloaded(80);
        offloaded(22);
        run(1, Map.of(fixture.open(81), 9_000_000));

        assertThat(light.isOffloaded()).isTrue();
        assertThat(offloader.rules()).isEqualTo(Map.of("s1", 2, "s2", 2));
    }

    @Test
    void threeIdleSecondsEndABypassAndTrafficBringsItBack() {
        ConnectionRecord record = offloaded(80);
        run(2, Map.of(record, 0));
        assertThat(record.isOffloaded()).isTrue();
        run(1, Map.of(record, 0));
        assertThat(record.lastReturn()).contains("idle");
        assertThat(fixture.held).isEmpty();

        run(1, Map.of(record, 5));
        assertThat(record.offloads()).isEqualTo(2);
    }

    @Test
    void countsMergeAlthoughTheyComeLateOrTwice() {
        ConnectionRecord record = offloaded(80);
        BypassEntry entry = record.entry;
        offloader.polled(entry, 5, 5_000, fixture.now);
        offloader.polled(entry, 4, 4_000, fixture.now);
        offloader.veto(record);
        offloader.polled(entry, 7, 7_000, fixture.now);
        run(5, Map.of(record, 100));
        fixture.end(record, 0);

        assertThat(record.bypassedBytes()).isEqualTo(7_000);
        assertThat(record.bytes()).isEqualTo(107_500);
        assertThat(record.endCause()).contains("closed");
        assertThat(fixture.installs).isEqualTo(1);
    }

    @Test
    void refusalsAreRetriedEverMoreSlowly() {
        fixture.refusing = true;
        ConnectionRecord record = fixture.open(80);
        run(30, Map.of(record, 1_000));

        assertThat(fixture.installs).as("at 1, 3, 7 and 15 s").isEqualTo(4);
        assertThat(offloader.rules()).isEmpty();
    }

    @Test
    void aConnectionThatEndsWhileItIsInstalledLeavesNothing() {
        ConnectionRecord record = fixture.open(80);
        offloader.counted(record, 1, 1_000, fixture.now);
        fixture.answers.remove().run();
        assertThat(fixture.held).hasSize(1);
        fixture.end(record, 0);
        fixture.settle();

        assertThat(fixture.held).isEmpty();
        assertThat(record.offloads()).isZero();
    }

    @Test
    void newSettingsAndLimitsApplyToWhatIsInstalled() {
        ConnectionRecord first = offloaded(80);
        offloader.configure(OffloadSettings.read(Map.of("excludedServices", "port80")), ANY_BYTE, fixture.now);
        assertThat(first.lastReturn()).contains("excluded");

        ConnectionRecord light = offloaded(81);
        ConnectionRecord heavy = fixture.open(81);
        run(1, Map.of(light, 100_000, heavy, 900_000));
        offloader.limit(Map.of("s1", 3), fixture.now);
        assertThat(fixture.held).extracting(entry -> entry.record).containsExactly(heavy);
    }

    @Property(tries = 50, seed = "1")
    void noSwitchEverHoldsMoreThanItsBudget(@ForAll long seed) {
        Random random = new Random(seed);
        OffloaderFixture wide =
                new OffloaderFixture(Map.of("tableBudget", "7", "priorityServices", "port0"), settings -> ANY_BYTE);
        wide.routes.putAll(Map.of(1, List.of("s1", "s2"), 2, List.of("s2", "s3"), 3, List.of("s3", "s2", "s1")));
        List<ConnectionRecord> records = new ArrayList<>();
        for (int step = 0; step < 1_000; step++) {
            wide.now += random.nextInt(100);
            wide.refusing = random.nextInt(10) == 0;
            records.add(wide.accept(Protocol.UDP, random.nextInt(4), 60));
            ConnectionRecord record = records.get(Math.max(0, step - random.nextInt(30)));
            if (random.nextInt(8) == 0) {
                wide.end(record, 0);
            } else if (record.isOffloaded()) {
                wide.offloader.polled(record.entry, 0, record.entry.bytes + random.nextInt(1_000), wide.now);
            } else {
                wide.offloader.counted(record, 0, record.firewallBytes() + (1L << random.nextInt(30)), wide.now);
            }
            while (!wide.answers.isEmpty() && random.nextInt(3) > 0) {
                wide.answers.remove().run();
            }
        }
        assertThat(wide.mostHeld).isEqualTo(3);
        assertThat(wide.held).containsExactlyInAnyOrderElementsOf(wide.offloader.entries());
    }

    private ConnectionRecord offloaded(int port) {
        ConnectionRecord record = fixture.open(port);
        run(1, Map.of(record, 100_000));
        assertThat(record.isOffloaded()).isTrue();
        return record;
    }

    private void run(int seconds, Map<ConnectionRecord, Integer> rates) {
        List<ConnectionRecord> inOrder = new ArrayList<>(rates.keySet());
        inOrder.sort((a, b) -> a.connection.sourcePort - b.connection.sourcePort);
        for (int second = 0; second < seconds; second++) {
            fixture.now += 1_000;
            inOrder.forEach(record -> fixture.carry(record, rates.get(record)));
        }
    }
}
