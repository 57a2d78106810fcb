package org.bulkhead.dosguard.mitigation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bulkhead.dosguard.analysis.SyntheticFrame;
import org.bulkhead.dosguard.api.FloodSignal;
import org.bulkhead.net.api.FieldValue;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.southbound.api.FlowPriority;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.IpAddress;

class FloodTest {
    private final DosguardFixture net = new DosguardFixture();

    @ParameterizedTest
    @ValueSource(ints = {0, 130, 260, 390, 480})
    void aFastFloodIsMeteredAndThenDroppedWhereverTheWindowStands(int phase) {
        net.run(phase);
        net.sending(2, 1000, () -> net.opening(66));
        net.run(330);

        assertThat(net.steps).containsExactly("meter", "drop");
        assertThat(net.switchDrops(2, net.opening(66))).isTrue();
        assertThat(net.send(2, net.opening(66))).isFalse();
    }

    @Test
    void theRuleIsTheNarrowestThatCoversTheFlood() {
        net.learnDevice(2, 66);
        net.sending(2, 1000, () -> net.opening(66));
        net.run(400);

        assertThat(net.rules()).hasSize(1);
        assertThat(net.switchDrops(2, net.opening(66))).isTrue();
        assertThat(net.switchDrops(2, DosguardFixture.tcp(66, 5000, 443))).isFalse();
        assertThat(net.switchDrops(2, net.opening(11))).isFalse();
        assertThat(net.switchDrops(1, net.opening(66))).isFalse();
    }

    @Test
    void aFieldWithSeveralFixedValuesGivesSeveralRules() {
        net.sending(2, 1000, () -> DosguardFixture.tcp(66, net.anyPort(), 80 + net.random.nextInt(3)));
        net.run(400);

        assertThat(IntStream.range(79, 85).filter(port -> net.switchDrops(2, DosguardFixture.tcp(66, 5000, port))))
                .containsExactly(80, 81, 82);
    }

    @Test
    void oneFlowUnderManyMacsIsAFloodEvenIfAnotherPortOpenedIt() {
        net.send(1, DosguardFixture.tcp(11, 5000, 80));
        net.sending(
                2,
                1000,
                () -> SyntheticFrame.of(
                        net.anyMac(),
                        HeaderConstants.TCP,
                        DosguardFixture.address(11),
                        5000,
                        DosguardFixture.SERVER,
                        80));
        net.run(400);

        assertThat(net.steps).containsExactly("meter", "drop");
    }

    @Test
    void aSteepRiseIsMeteredBeforeTheThresholdIsReached() {
        IntStream.range(0, 180).forEach(port -> net.send(2, DosguardFixture.tcp(66, port, 80)));
        assertThat(net.active()).singleElement().extracting(one -> one.signal).isEqualTo(FloodSignal.SLOPE);

        net.run(16_000);
        assertThat(net.steps).containsExactly("meter", "end");
    }

    @ParameterizedTest
    @CsvSource({"1000,330", "100,16000"})
    void threeAttackersAreEachStoppedAtTheirPort(int rate, int millis) {
        List<Supplier<byte[]>> floods = List.of(
                () -> net.opening(66),
                () -> SyntheticFrame.of(
                        DosguardFixture.mac(67), HeaderConstants.UDP, net.anyAddress(), 9, DosguardFixture.SERVER, 53),
                net::everythingVaried);
        IntStream.range(0, 3).forEach(i -> net.sending(i + 1, rate, floods.get(i)));
        net.sending(4, 5, () -> net.opening(11));
        net.run(millis);

        IntStream.range(0, 300)
                .forEach(i -> assertThat(
                                net.switchDrops(i % 3 + 1, floods.get(i % 3).get()))
                        .isTrue());
        assertThat(net.rules()).noneMatch(rule -> rule.port.equals(DosguardFixture.port(4)));
    }

    @Test
    void aFloodThatMovesPastItsRuleWidensIt() {
        int[] target = {80};
        net.sending(2, 1000, () -> DosguardFixture.tcp(66, net.anyPort(), target[0]));
        net.run(400);
        target[0] = 81;
        net.run(400);

        assertThat(net.rules()).hasSize(1);
        assertThat(net.switchDrops(2, DosguardFixture.tcp(66, 5000, 82))).isTrue();
    }

    @Test
    void aDropLastsAsLongAsTheFloodAndLongerTheNextTime() {
        for (int holdMillis : new int[] {15_000, 30_000}) {
            net.sending(2, 1000, () -> net.opening(66));
            net.run(40_000);
            net.silence();
            net.sending(2, 1, () -> net.opening(66));
            net.run(holdMillis - 1000);
            assertThat(net.switchDrops(2, net.opening(66))).isTrue();
            net.run(2000);
            assertThat(net.rules()).isEmpty();
            net.silence();
        }
    }

    @Test
    void whatTheSwitchCountsKeepsADropGoing() {
        net.sending(2, 1000, () -> net.opening(66));
        net.run(400);
        net.silence();
        for (int poll = 0; poll < 10; poll++) {
            net.run(5000);
            net.engine.mitigations().counted(net.active().get(0), 5000, 5000, net.now);
        }
        assertThat(net.switchDrops(2, net.opening(66))).isTrue();
    }

    @Test
    void anArpFloodIsStoppedAboveTheInterceptsAndOnlyForArp() {
        net.sending(2, 1000, () -> DosguardFixture.arp(net.anyMac(), net.anyAddress(), net.anyAddress()));
        net.run(400);

        MitigationRule rule = net.rules().get(0);
        assertThat(rule.priority().priority).isGreaterThan(FlowPriority.INTERCEPT.priority);
        assertThat(rule.match.values()).containsEntry(FrameField.ETHER_TYPE, FieldValue.of(HeaderConstants.ARP));
        assertThat(net.switchDrops(2, DosguardFixture.arp(net.anyMac(), net.anyAddress(), DosguardFixture.SERVER)))
                .isTrue();
        assertThat(net.switchDrops(2, net.opening(66))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {HeaderConstants.LLDP, HeaderConstants.BDDP})
    void aFloodOfLinkDiscoveryIsStoppedAboveTheInterceptsOnItsPortAlone(int type) {
        net.sending(2, 1000, () -> probe(net.anyMac(), type));
        net.sending(3, 1, () -> probe(2, type));
        net.run(5000);

        assertThat(net.active()).extracting(Mitigation::port).containsExactly(DosguardFixture.port(2));
        assertThat(net.rules().get(0).priority().priority).isGreaterThan(FlowPriority.INTERCEPT.priority);
        assertThat(net.switchDrops(2, probe(net.anyMac(), type))).isTrue();
        assertThat(net.switchDrops(2, net.opening(66))).isFalse();
    }

    @Test
    void aFloodOfLinkDiscoveryIsStoppedEvenOnAForgedLink() {
        for (int i = 0; i < 1000; i++) {
            assertThat(net.engine.admitFromTrunk(DosguardFixture.port(2), net.opening(66), false, net.now))
                    .isTrue();
            net.engine.admitFromTrunk(DosguardFixture.port(2), probe(2, HeaderConstants.LLDP), false, net.now);
        }

        assertThat(net.active()).singleElement().matches(Mitigation::isOnlyOfLinkDiscovery);
        assertThat(net.switchDrops(2, probe(2, HeaderConstants.LLDP))).isTrue();
    }

    private static byte[] probe(long mac, int type) {
        return ByteBuffer.allocate(60)
                .putInt(0x0180c200)
                .putLong(0xeL << 48 | mac)
                .putShort((short) type)
                .array();
    }

    @Test
    void oneSolicitationRepeatedIsAFlood() {
        IpAddress from = IpAddress.valueOf("fd00::66");
        byte[] solicitation =
                SyntheticFrame.of(2, HeaderConstants.ICMP6, from, HeaderConstants.NEIGHBOUR_SOLICITATION << 8, from, 0);
        net.sending(2, 1000, () -> solicitation);
        net.run(400);

        assertThat(net.switchDrops(2, solicitation)).isTrue();
        assertThat(net.switchDrops(2, SyntheticFrame.of(2, HeaderConstants.ICMP6, from, 128 << 8, from, 0)))
                .isFalse();
    }

    @Test
    void brokenFramesAreStoppedAfterSixty() {
        byte[] cut = Arrays.copyOf(net.opening(66), 20);
        assertThat(IntStream.range(0, 1000).filter(i -> net.send(2, cut))).hasSize(60);
    }

    @Test
    void manyLowAttackersAreHeldToAShareOnlyWhileATableRunsShort() {
        IntStream.range(10, 30).forEach(port -> net.sending(port, 20, () -> net.opening(port)));
        net.sending(1, 2, () -> net.opening(1));
        net.run(20_000);
        assertThat(net.active()).isEmpty();

        net.engine.setCrowdedTable(2000);
        net.run(30_000);
        assertThat(IntStream.range(1, 30).filter(port -> net.switchDrops(port, net.opening(port))))
                .hasSize(20)
                .doesNotContain(1);

        net.engine.setCrowdedTable(0);
        net.run(16_000);
        assertThat(net.active()).isEmpty();
    }

    @Test
    void manyLowAttackersCannotExceedTheNetworksRateForLong() {
        DosguardFixture small = new DosguardFixture("networkRate=200");
        IntStream.range(10, 30).forEach(port -> small.sending(port, 40, () -> small.opening(port)));
        small.sending(1, 5, () -> small.opening(1));
        small.run(5000);

        assertThat(small.active())
                .hasSizeGreaterThanOrEqualTo(15)
                .noneMatch(one -> one.port().equals(DosguardFixture.port(1)));
    }

    @ParameterizedTest
    @CsvSource({"24,24", "12,8", "4,4", "2,2"})
    void rulesMergeToFitTheirBudget(int budget, int expected) {
        DosguardFixture tight = new DosguardFixture("ruleBudget=" + budget);
        IntStream.range(0, 8).forEach(host -> tight.learnDevice(host / 2 + 1, host));
        IntStream.range(0, 8)
                .forEach(host -> tight.sending(
                        host / 2 + 1,
                        1000,
                        () -> DosguardFixture.tcp(host, tight.anyPort(), 80 + tight.random.nextInt(3))));
        tight.run(400);

        assertThat(tight.rules().size()).isBetween(expected, budget);
        assertThat(IntStream.range(0, 8).filter(host -> tight.switchDrops(host / 2 + 1, tight.opening(host))))
                .hasSize(Math.min(8, 2 * budget));
        assertThat(IntStream.range(0, 8).filter(host -> tight.send(host / 2 + 1, tight.opening(host))))
                .isEmpty();
    }

    @Test
    void memoryDoesNotGrowWithTheAddressesSeen() {
        net.sending(2, 6, net::everythingVaried);
        net.run(300_000);
        assertThat(net.engine.senders()).hasSize(EdgePort.MAX_DEVICES + 1);
    }
}
