package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedHost;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.southbound.api.FlowPriority;
import org.bulkhead.southbound.api.InstalledFlow;

/** The simulated network fails a test whose packet loops. Each runs on both pipelines. */
class LinkFailoverTest {
    private static final List<Integer> DIAMOND = List.of(1, 2, 3, 4);

    private Campus campus;

    @Property(tries = 60, seed = "30", shrinking = ShrinkingMode.OFF)
    void oneFailedLinkIsRepairedIfAPathIsLeftAndTwoCauseNoLoop(@ForAll long seed, @ForAll boolean tracked) {
        Random dice = new Random(seed);
        List<Integer> switches =
                IntStream.rangeClosed(1, 4 + dice.nextInt(4)).boxed().collect(Collectors.toList());
        List<int[]> trunks = Campus.randomTrunks(switches, dice);
        start(trunks.toArray(int[][]::new), tracked ? switches : List.of(), switches);
        List<SimulatedHost> clients = List.of(campus.alice, campus.bob, campus.phone);
        clients.forEach(client -> campus.grant(client, "web", 3600));
        keepBusy(clients.toArray(SimulatedHost[]::new));
        campus.controllerUp = false;

        for (int[] first : trunks) {
            campus.cut(first[0], first[1]);
            for (SimulatedHost client : clients) {
                boolean joined = reachedFromWeb(trunks, first).contains(client == campus.bob ? 2 : 1);
                assertThat(exchanges(client, 4000))
                        .as("%s without %d-%d", client, first[0], first[1])
                        .isEqualTo(joined);
                assertThat(exchanges(client, 4001)).as("a new connection").isEqualTo(joined && tracked);
            }
            for (int[] second : trunks.subList(0, trunks.indexOf(first))) {
                campus.cut(second[0], second[1]);
                clients.forEach(client -> exchanges(client, 4000));
                campus.mend(second[0], second[1]);
            }
            assertThat(arrives(campus.mallory, campus.web, toWeb(campus.mallory, 4000)))
                    .isFalse();
            campus.mend(first[0], first[1]);
        }
    }

    @Example
    void framesWhoseDetoursLackFlowsDoNotLoop() {
        List<Integer> ring = List.of(1, 2, 3, 4, 5);
        start(new int[][] {{4, 3}, {3, 1}, {1, 2}, {2, 5}, {5, 4}}, ring, ring);
        List.of(campus.alice, campus.bob).forEach(this::connect);
        campus.controllerUp = false;
        campus.cut(4, 3);
        campus.cut(5, 4);

        for (int number : List.of(3, 5)) {
            campus.table(number).rules().stream()
                    .filter(rule -> rule.priority() == FlowPriority.DETOUR.priority)
                    .forEach(campus.table(number)::remove);
        }

        assertThat(exchanges(campus.alice, 4000) || exchanges(campus.bob, 4000)).isFalse();
    }

    @Property
    void aSwitchWithoutGroupsSendsByPlainOutput(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked ? DIAMOND : List.of(), List.of());
        connect(campus.alice);

        assertThat(campus.dump()).noneMatch(InstalledFlow::usesGroups);
        assertThat(detourFlows()).isZero();
        campus.controllerUp = false;
        assertThat(exchanges(campus.alice, 4000)).isTrue();
    }

    @Property
    void aFullTableOnTheDetourDoesNotCostThePath(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked ? List.of(2, 4) : List.of(), DIAMOND);
        campus.table(3).capacity = 0;
        connect(campus.bob);
        campus.packetIns = 0;

        keepBusy(campus.bob);

        assertThat(campus.packetIns).isZero();
        assertThat(exchanges(campus.bob, 4001)).isTrue();
        assertThat(campus.packetIns == 0).isEqualTo(tracked);
    }

    @Property
    void aNewEngineKeepsEveryDetour(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked ? DIAMOND : List.of(), DIAMOND);
        connect(campus.alice);
        List<String> before = Lists.transform(campus.dump(), flow -> flow + " " + flow.usesGroups());

        campus.takeOver();

        assertThat(detourFlows()).isPositive();
        assertThat(Lists.transform(campus.dump(), flow -> flow + " " + flow.usesGroups()))
                .containsExactlyInAnyOrderElementsOf(before);
    }

    @Property
    void aPacketThatMissesATransitFlowJustBeforeARecoveryArrives(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked ? DIAMOND : List.of(), DIAMOND);
        connect(campus.alice);
        List.of(2, 3).forEach(number -> campus.table(number).wipe());
        campus.received = null;

        campus.takeOver(() -> campus.inject(
                campus.web,
                SimulatedPacket.of(campus.web, toWeb(campus.alice, 4000).reverse(), true)));

        assertThat(campus.received.from).isEqualTo(campus.web.mac);
    }

    @Property
    void aRevocationRemovesTheDetoursToo(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked ? DIAMOND : List.of(), DIAMOND);
        int before = campus.allRules();
        Grant grant = connect(campus.alice);
        assertThat(detourFlows()).isPositive();

        campus.revoke(grant);
        campus.advance(1);

        assertThat(campus.allRules()).isEqualTo(before);
    }

    @Property
    void detoursFollowTheTopology(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked ? DIAMOND : List.of(), DIAMOND);
        connect(campus.bob);

        campus.setTrunk(1, 3, false);
        keepBusy(campus.bob);
        assertThat(detourFlows()).isZero();
        campus.setTrunk(1, 3, true);
        keepBusy(campus.bob);

        campus.controllerUp = false;
        campus.cut(2, 4);
        assertThat(exchanges(campus.bob, 4000)).isTrue();
    }

    @Property
    void aShortConnectionAddsNoDetourAndATrackedOneNoTransitFlow(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked ? DIAMOND : List.of(), DIAMOND);
        connect(campus.alice);
        long before = detourFlows();

        assertThat(exchanges(campus.alice, 4001)).isTrue();
        keepBusy(campus.alice);

        assertThat(detourFlows()).isEqualTo(before);
        assertThat(campus.table(2).connectionRules() + campus.table(3).connectionRules() == 0)
                .isEqualTo(tracked);
    }

    private void start(int[][] trunks, List<Integer> tracking, List<Integer> withGroups) {
        campus = new Campus("{'services': " + CampusFixture.WEB + "}", 1, trunks);
        campus.trackOn(tracking);
        campus.failOverOn(withGroups);
    }

    private Grant connect(SimulatedHost client) {
        Grant grant = campus.grant(client, "web", 3600);
        keepBusy(client);
        return grant;
    }

    /** For two polls that show it in use, and one more when the groups are there. */
    private void keepBusy(SimulatedHost... clients) {
        for (int poll = 0; poll < 3; poll++) {
            assertThat(clients).allMatch(client -> exchanges(client, 4000));
            campus.advance(5);
        }
    }

    private long detourFlows() {
        return campus.dump().stream()
                .filter(flow -> flow.priority == FlowPriority.DETOUR.priority)
                .count();
    }

    private FiveTuple toWeb(SimulatedHost client, int port) {
        return new FiveTuple(Protocol.TCP, client.ip, port, campus.web.ip, 80);
    }

    private boolean exchanges(SimulatedHost client, int port) {
        return arrives(client, campus.web, toWeb(client, port))
                & arrives(campus.web, client, toWeb(client, port).reverse());
    }

    private boolean arrives(SimulatedHost sender, SimulatedHost receiver, FiveTuple tuple) {
        List<SimulatedHost> receivers = campus.send(sender, SimulatedPacket.of(sender, tuple, sender == campus.web));
        if (!receivers.isEmpty()) {
            assertThat(receivers).containsExactly(receiver);
            assertThat(campus.received.from).isEqualTo(sender.mac);
        }
        return !receivers.isEmpty();
    }

    private static Set<Integer> reachedFromWeb(List<int[]> trunks, int[] failed) {
        Set<Integer> reached = new HashSet<>(Set.of(4));
        for (int round = 0; round < trunks.size(); round++) {
            trunks.stream()
                    .filter(trunk -> trunk != failed && (reached.contains(trunk[0]) || reached.contains(trunk[1])))
                    .forEach(trunk -> reached.addAll(List.of(trunk[0], trunk[1])));
        }
        return reached;
    }
}
