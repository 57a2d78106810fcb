package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.bulkhead.isolation.api.ConnectionTrace;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.southbound.api.SwitchProfile;
import org.junit.jupiter.api.Test;
import org.onosproject.net.DeviceId;
import org.onosproject.net.flow.FlowRule;
import org.onosproject.net.meter.MeterId;

class QosTest extends CampusFixture {
    private static final String GOLD =
            "'qosClasses': {'name': 'gold', 'queue': 1, 'dscp': 8, 'guaranteedKbps': 9000, 'limitKbps': 9500}";

    private final DeviceId first = Campus.port(1, 0).deviceId();
    private final DeviceId last = Campus.port(4, 0).deviceId();

    QosTest() {
        campus.grant(alice, "web", 3600);
    }

    @Test
    void aHostsOwnMarkIsReplacedFromTheFirstPacketOnAndOnLiveConnections() {
        redefineWeb("'qosClass': 'gold'", GOLD);
        assertThat(List.of(markAtWeb(), markAtWeb())).containsOnly(8);

        redefineWeb("'qosClass': null", GOLD);
        assertThat(markAtWeb()).isZero();

        redefineWeb("'qosClass': null");
        assertThat(markAtWeb()).isEqualTo(46);
        assertThat(campus.packetIns).isEqualTo(1);
    }

    @Test
    void aMeterThatComesLaterIsInTheNextRules() {
        redefineWeb("'qosClass': 'gold'", GOLD);
        assertThat(trace().rules.get(0).treatment().metered()).isNull();

        campus.engine.onSwitchProfiles(Map.of(), ImmutableTable.of("gold", first, MeterId.meterId(3)), campus.now);

        assertThat(trace().rules.get(0).treatment().metered().meterId()).isEqualTo(MeterId.meterId(3));
    }

    @Test
    void eachSwitchGetsTheActionsThatWorkOnIt() {
        redefineWeb("'qosClass': 'gold'", GOLD);
        campus.engine.onSwitchProfiles(
                Map.of(last, profile(SwitchProfile.Fitness.FIT)),
                ImmutableTable.of("gold", first, MeterId.meterId(3)),
                campus.now);

        List<FlowRule> rules = trace().rules;

        assertThat(rules)
                .allMatch(rule -> rule.treatment().toString().contains("QUEUE")
                        != rule.deviceId().equals(last));
        assertThat(rules).filteredOn(rule -> rule.treatment().metered() != null).containsExactly(rules.get(0));
    }

    @Test
    void traceAndDryRunWarnOfDoubtfulSwitchesAndSlowLinks() {
        redefineWeb("'qosClass': 'gold'", GOLD);
        campus.engine.onSwitchProfiles(
                Map.of(first, profile(SwitchProfile.Fitness.FIT), last, profile(SwitchProfile.Fitness.UNFIT)),
                ImmutableTable.of(),
                campus.now);
        campus.engine.onPortSpeed(web.port, 8000);
        Policy same = Campus.policy("{'services': " + WEB.replace("}", ", 'qosClass': 'gold'}, ") + GOLD + "}");

        for (List<String> warnings : List.of(
                trace().warnings,
                campus.engine.policyApplier.dryRun(same, PortalImpact.NONE, List.of(), campus.now).warnings)) {
            assertThat(warnings)
                    .anyMatch(warning -> warning.contains(last + ", which failed its probe: as measured"))
                    .anyMatch(warning -> warning.contains("it was never probed"))
                    .anyMatch(warning -> warning.contains("add up to 9000 kbit/s, and " + web.port + " carries 8000"))
                    .noneMatch(warning -> warning.contains("crosses " + first));
        }
    }

    @Test
    void aMeasuredCapacityCountsUntilOneIsSet() {
        campus.engine.onSwitchProfiles(
                Map.of(last, profile(SwitchProfile.Fitness.FIT)), ImmutableTable.of(), campus.now);
        assertThat(IntStream.range(0, 4).filter(n -> reaches(alice, 4000 + n))).containsExactly(0, 1);

        configure("tableCapacity", 6);
        assertThat(IntStream.range(0, 4).filter(n -> reaches(alice, 4000 + n))).containsExactly(0, 1, 2);
    }

    @Test
    void aClassMustExistAndMakeSense() {
        assertThatThrownBy(() -> redefineWeb("'qosClass': 'tin'", GOLD)).hasMessageContaining("qosClass: no class");
        assertThatThrownBy(() -> redefineWeb("'qosClass': 'gold'", GOLD.replace("9500", "10")))
                .hasMessageContaining("limitKbps: 10 is below");
    }

    private int markAtWeb() {
        assertThat(campus.send(
                        alice,
                        SimulatedPacket.of(alice, toWeb(alice, 4000), false).withDscp(46)))
                .containsExactly(web);
        return campus.received.dscp;
    }

    private ConnectionTrace trace() {
        return campus.engine.queries.trace(toWeb(alice, 4000), campus.now);
    }

    private static SwitchProfile profile(SwitchProfile.Fitness fitness) {
        return new SwitchProfile(
                fitness, "as measured", Optional.of(SwitchProfile.QueueSelection.DSCP), OptionalInt.of(4));
    }
}
