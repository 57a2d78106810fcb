package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.junit.jupiter.api.Test;
import org.onlab.packet.IpAddress;

class StandingRuleTest extends CampusFixture {
    private static final IpAddress FREE = IpAddress.valueOf("10.0.0.9");

    @Test
    void takingTheAddressOfAnAbsentDeviceInheritsNothing() {
        trust("10.0.0.11");
        assertThat(reaches(alice, 4000)).isTrue();
        campus.unplug(alice);
        campus.advance(400);

        assertThat(malloryReachesWebFrom(alice.ip)).isFalse();
        assertThat(campus.engine.queries.holderOf(alice.ip).orElseThrow().station.mac)
                .isEqualTo(mallory.mac);
        assertThat(events("spoofing")).anyMatch(message -> message.contains("pin the address"));
        campus.restart();
        trust("10.0.0.11", "'auditMode': '10.9.9.9'");
        assertThat(malloryReachesWebFrom(alice.ip))
                .as("after a restart and another change")
                .isFalse();

        campus.unplug(mallory);
        campus.plug(alice, alice.port);
        assertThat(reaches(alice, 4000)).isTrue();
    }

    @Test
    void aFreeAddressOpensNothingUntilItIsPinned() {
        assertThat(trust("10.0.0.9").warnings).singleElement().asString().contains("opens nothing to 10.0.0.9");
        assertThat(malloryReachesWebFrom(FREE)).isFalse();
        campus.restart();
        assertThat(malloryReachesWebFrom(FREE)).as("after a restart").isFalse();

        trust("10.0.0.9", "'pins': {'addresses': '10.0.0.9', 'attachment': '" + mallory.port + "'}");
        assertThat(malloryReachesWebFrom(FREE)).isTrue();
    }

    @Test
    void aRangeIsForTheDevicesThatWereInItAndAWholeNetworkForAll() {
        trust("10.0.0.0/28");
        assertThat(reaches(alice, 4000)).isTrue();
        assertThat(malloryReachesWebFrom(FREE)).isFalse();

        trust("10.0.0.0/16");
        assertThat(malloryReachesWebFrom(IpAddress.valueOf("10.0.7.7"))).isTrue();
    }

    @Test
    void leavingAuditModeGivesTheRuleToTheDeviceThatCameMeanwhile() {
        trust("10.0.0.9", "'auditMode': '0.0.0.0/0'");
        assertThat(malloryReachesWebFrom(FREE)).isTrue();

        assertThat(trust("10.0.0.9").warnings).isEmpty();
        assertThat(malloryReachesWebFrom(FREE)).isTrue();
    }

    @Test
    void stateFromBeforeThereWereHoldersKeepsItsRules() {
        trust("10.0.0.11");

        campus.restartWithout("rule-holders", "migrations", "trunks");

        assertThat(reaches(alice, 4000)).isTrue();
    }

    private PolicyChangeResult trust(String source, String... sections) {
        return campus.setPolicy("{'networks': ['10.0.0.0/16', 'fd00::/64'], 'services': " + WEB
                + ", 'rules': {'name': 'r', 'service': 'web', 'from': '" + source + "'}"
                + Arrays.stream(sections).map(section -> ", " + section).collect(Collectors.joining()) + "}");
    }

    private boolean malloryReachesWebFrom(IpAddress source) {
        SimulatedPacket packet =
                SimulatedPacket.of(mallory, new FiveTuple(Protocol.TCP, source, 4000, web.ip, 80), false);
        return campus.send(mallory, packet).equals(List.of(web));
    }
}
