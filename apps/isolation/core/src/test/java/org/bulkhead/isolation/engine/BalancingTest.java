package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Lists;
import com.google.common.collect.Table;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.bulkhead.isolation.api.Hop;
import org.bulkhead.isolation.api.LinkChange;
import org.bulkhead.isolation.api.LinkStatus;
import org.bulkhead.isolation.api.RouteMove;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedHost;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.southbound.api.FlowAction;

/** Each runs on both pipelines. A packet counts as a megabyte, and the simulated network fails a test whose packet loops. */
class BalancingTest {
    private Campus campus;
    /** The client ports of each client's connections to web, with the packets that each downloads in a round. */
    private Table<SimulatedHost, Integer, Integer> downloads;

    @Property(tries = 24, seed = "40", shrinking = ShrinkingMode.OFF)
    void noStepOfAnyChangeLosesOrLoopsAPacket(@ForAll long seed, @ForAll boolean tracked) {
        Random dice = new Random(seed);
        List<Integer> switches =
                IntStream.rangeClosed(1, 4 + dice.nextInt(3)).boxed().collect(Collectors.toList());
        List<int[]> trunks = Campus.randomTrunks(switches, dice);
        start(trunks.toArray(int[][]::new), tracked, switches);
        for (int port = 4000; port < 4004; port++) {
            open(port % 2 == 0 ? campus.alice : campus.bob, port, 0);
        }
        checkEveryStep();
        for (int round = 0; round < 14; round++) {
            if (round % 3 == 0) {
                downloads
                        .cellSet()
                        .forEach(cell -> downloads.put(
                                cell.getRowKey(), cell.getColumnKey(), dice.nextInt(3) * dice.nextInt(30)));
            }
            int[] trunk = trunks.get(dice.nextInt(trunks.size()));
            if (dice.nextInt(3) == 0) {
                drainIfPossible(trunk[0], trunk[1], dice.nextInt(3) > 0);
            }
            run(1);
        }
        assertThat(campus.packetIns).isZero();
    }

    @Property
    void twoTransfersThatShareAPathEndUpOnBothAndStayThere(@ForAll boolean tracked) {
        startTwoOnOnePath(tracked);
        run(7);
        assertThat(loads()).containsExactly(20, 20);
        List<RouteMove> moves = campus.balancer.optimiser.moves();
        assertThat(moves)
                .singleElement()
                .extracting(move -> move.reason)
                .asString()
                .contains("6.4%", "4%");
        run(20);
        assertThat(campus.balancer.optimiser.moves()).isEqualTo(moves);
    }

    @Property
    void aLoneTransferStaysAndNewConnectionsAvoidIt(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked, List.of(1, 2, 3, 4));
        open(campus.alice, 4000, 30);
        List<Integer> before = loads();
        run(8);
        assertThat(campus.balancer.optimiser.moves()).isEmpty();
        IntStream.range(4001, 4065).forEach(port -> open(campus.alice, port, 1));
        assertThat(loads().get(before.indexOf(0))).isBetween(42, 60);
    }

    @Property
    void aFasterPathGetsItsShare(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked, List.of(1, 2, 3, 4));
        campus.engine.routing.changeLink(Campus.trunk(2, 1), new LinkChange(null, 250_000L), Campus.OPERATOR);
        IntStream.range(4000, 4020).forEach(port -> open(campus.alice, port, 5));
        run(16);
        assertThat(loads()).containsExactly(20, 80);
    }

    @Property
    void aLongerPathIsUsedOnlyWhenTheShortestIsHalfFull(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked, List.of(1, 2, 3, 4));
        List.of(4000, 4001).forEach(port -> open(campus.bob, port, 20));
        run(8);
        assertThat(loads()).containsExactly(40, 0);
        campus.engine.routing.changeLink(Campus.trunk(2, 4), new LinkChange(null, 70_000L), Campus.OPERATOR);
        run(4);
        assertThat(loads().get(1)).isPositive();
    }

    @Property
    void routesOutlastStaleStatisticsAndANewEngine(@ForAll boolean tracked) {
        startTwoOnOnePath(tracked);
        run(12);
        List<String> flows = Lists.transform(campus.dump(), flow -> flow + " " + FlowAction.groupsIn(flow.applied));
        for (int round = 0; round < 200; round++) {
            long later = campus.now + 5_000L * round;
            campus.engine.routing.apply(
                    campus.balancer.round(campus.engine.routing.state(campus.now), Map.of(), later), campus.now);
        }
        campus.takeOver();
        assertThat(Lists.transform(campus.dump(), flow -> flow + " " + FlowAction.groupsIn(flow.applied)))
                .containsExactlyInAnyOrderElementsOf(flows);
        assertThat(loads()).containsExactly(20, 20);
        run(5);
        assertThat(loads()).containsExactly(20, 20);
        assertThat(campus.balancer.optimiser.moves()).isEmpty();
    }

    @Property
    void aSplitSurvivesAFailedLinkWithoutTheControllerAndEndsWithARevocation(@ForAll boolean tracked) {
        startTwoOnOnePath(tracked);
        run(12);
        campus.afterEachChange = () -> {};
        for (int[] trunk : Campus.TRUNKS) {
            campus.cut(trunk[0], trunk[1]);
            assertAllCarried();
            campus.mend(trunk[0], trunk[1]);
        }
        campus.engine.queries.grants().forEach(campus::revoke);
        assertThat(downloads.columnKeySet())
                .noneMatch(port -> isCarried(campus.alice, port, false) || isCarried(campus.alice, port, true));
    }

    @Property
    void aDrainedLinkIsEmptyAlsoAfterARestartUnlessItIsTheLastWay(@ForAll boolean tracked) {
        startTwoOnOnePath(tracked);
        run(7);
        drainIfPossible(4, 2, true);
        assertThat(stateOf(2, 4)).isEqualTo(LinkStatus.State.DRAINING);
        run(1);
        assertThat(stateOf(2, 4)).isEqualTo(LinkStatus.State.DRAINED);
        assertThatThrownBy(() -> campus.engine.routing.changeLink(
                        Campus.trunk(3, 4), new LinkChange(true, null), Campus.OPERATOR))
                .hasMessageContaining("no other path");
        campus.takeOver();
        run(6);
        assertThat(loads()).containsExactly(0, 40);
        campus.afterEachChange = () -> {};
        campus.setTrunk(3, 4, false);
        run(1);
        assertThat(loads()).containsExactly(40, 0);
    }

    @Example
    void aFullTableOnAnotherPathLeavesThePermitWhereItIs() {
        startTwoOnOnePath(true);
        campus.advance(3);
        List<Integer> before = loads();
        campus.table(2 + before.indexOf(0)).capacity = 0;
        run(10);
        assertThat(loads()).isEqualTo(before);
    }

    @Property
    void aQosClassKeepsItsPath(@ForAll boolean tracked) {
        start(Campus.TRUNKS, tracked, List.of(1, 2, 3, 4));
        campus.setPolicy("{'qosClasses': {'name': 'gold', 'dscp': 46}, 'services': "
                + CampusFixture.WEB.replace("}", ", 'qosClass': 'gold'}") + "}");
        IntStream.range(4000, 4003).forEach(port -> open(campus.alice, port, 20));
        List<Integer> before = loads();
        run(8);
        assertThat(loads()).isEqualTo(before);
        checkEveryStep();
        drainIfPossible(4, before.get(0) > 0 ? 2 : 3, true);
        run(1);
        assertThat(loads()).contains(0).isNotEqualTo(before);
        assertThat(campus.received.dscp).isEqualTo(46);
    }

    private void start(int[][] trunks, boolean tracked, List<Integer> switches) {
        campus = new Campus("{'services': " + CampusFixture.WEB + "}", 1, trunks);
        downloads = HashBasedTable.create();
        campus.trackOn(tracked ? switches : List.of());
        campus.failOverOn(switches);
        List.of(campus.alice, campus.bob).forEach(client -> campus.grant(client, "web", 3600));
    }

    private void startTwoOnOnePath(boolean tracked) {
        start(Campus.TRUNKS, tracked, List.of(1, 2, 3, 4));
        IntStream.range(4000, 4020)
                .filter(port -> pathOf(port).equals(pathOf(4000)))
                .limit(2)
                .forEach(port -> open(campus.alice, port, 20));
        assertThat(loads()).containsExactlyInAnyOrder(0, 40);
        checkEveryStep();
    }

    private List<Hop> pathOf(int port) {
        return campus.engine
                .queries
                .trace(toWeb(campus.alice, port), campus.now)
                .route
                .orElseThrow()
                .hops;
    }

    private void open(SimulatedHost client, int port, int packets) {
        assertThat(campus.send(client, SimulatedPacket.of(client, toWeb(client, port), false)))
                .containsExactly(campus.web);
        downloads.put(client, port, packets);
        campus.packetIns = 0;
    }

    private void checkEveryStep() {
        campus.afterEachChange = () -> campus.uncounted(this::assertAllCarried);
    }

    private void assertAllCarried() {
        assertThat(downloads.cellSet())
                .allMatch(cell -> isCarried(cell.getRowKey(), cell.getColumnKey(), false)
                        && isCarried(cell.getRowKey(), cell.getColumnKey(), true));
    }

    private void run(int rounds) {
        for (int round = 0; round < rounds; round++) {
            loads();
            campus.advance(5);
            campus.snapshot();
        }
    }

    /** Sends a round's packets, and returns how many left web's switch for switch 2, and for switch 3. */
    private List<Integer> loads() {
        int[] before = {campus.sent(4, 2), campus.sent(4, 3)};
        for (Table.Cell<SimulatedHost, Integer, Integer> cell : downloads.cellSet()) {
            assertThat(isCarried(cell.getRowKey(), cell.getColumnKey(), false)).isTrue();
            IntStream.range(0, cell.getValue())
                    .forEach(any -> assertThat(isCarried(cell.getRowKey(), cell.getColumnKey(), true))
                            .isTrue());
        }
        return List.of(campus.sent(4, 2) - before[0], campus.sent(4, 3) - before[1]);
    }

    private void drainIfPossible(int a, int b, boolean drained) {
        try {
            campus.engine.routing.changeLink(Campus.trunk(a, b), new LinkChange(drained, null), Campus.OPERATOR);
        } catch (ApiException e) {
            assertThat(e).hasMessageContaining("no other path");
        }
    }

    private LinkStatus.State stateOf(int a, int b) {
        return campus.engine.routing.linkAt(Campus.trunk(a, b)).state;
    }

    private boolean isCarried(SimulatedHost client, int port, boolean reply) {
        FiveTuple tuple = toWeb(client, port);
        SimulatedHost sender = reply ? campus.web : client;
        return campus.switchedTo(sender, SimulatedPacket.of(sender, reply ? tuple.reverse() : tuple, reply))
                .equals(List.of(reply ? client : campus.web));
    }

    private FiveTuple toWeb(SimulatedHost client, int port) {
        return new FiveTuple(Protocol.TCP, client.ip, port, campus.web.ip, 80);
    }
}
