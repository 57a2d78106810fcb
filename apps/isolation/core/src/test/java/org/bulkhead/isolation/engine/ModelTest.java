package org.bulkhead.isolation.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.PolicyChangeResult;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.engine.ReferenceModel.Offer;
import org.bulkhead.isolation.engine.ReferenceModel.Permit;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedHost;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;

/** Plays random histories against the engine and the reference model, and compares where each packet ends up. */
class ModelTest {
    private static final int STEPS = 400;

    private final List<FiveTuple> tried = new ArrayList<>();
    private Campus campus;
    private ReferenceModel model;
    private Random dice;
    private List<SimulatedHost> users;
    private int nextPort;
    private int delivered;
    private int dropped;
    private boolean tracking;

    @Property(tries = 80, seed = "20", shrinking = ShrinkingMode.OFF)
    void aPacketIsDeliveredExactlyWhenTheModelAllowsIt(@ForAll long seed) {
        play(seed, List.of());
    }

    @Property(tries = 30, seed = "21", shrinking = ShrinkingMode.OFF)
    void alsoOnTheConntrackPipeline(@ForAll long seed) {
        play(seed, List.of(1, 2, 3, 4));
    }

    @Property(tries = 30, seed = "22", shrinking = ShrinkingMode.OFF)
    void alsoWhereOnlySomeSwitchesTrack(@ForAll long seed) {
        play(seed, List.of(1, 4));
    }

    private void play(long seed, List<Integer> trackingSwitches) {
        tracking = !trackingSwitches.isEmpty();
        dice = new Random(seed);
        campus = new Campus("{}", seed);
        campus.trackOn(trackingSwitches);
        campus.failOverOn(seed % 2 == 0 ? List.of(1, 2, 3, 4) : List.of(1));
        int standing = campus.allRules();
        model = new ReferenceModel(campus);
        users = List.of(campus.alice, campus.bob, campus.phone, campus.mallory);
        tried.clear();
        nextPort = 100;
        delivered = 0;
        dropped = 0;
        replacePolicy();

        for (int step = 0; step < STEPS; step++) {
            step();
            model.cutWhatIsNoLongerAllowed();
            assertThat(campus.engine.queries.status(0, List.of(), campus.now).tables.stream()
                            .mapToInt(table -> table.rules)
                            .sum())
                    .as("isolation's own count of its rules")
                    .isEqualTo(campus.allRules());
        }

        assertThat(delivered).as("a history must try both outcomes").isPositive();
        assertThat(dropped).isPositive();
        campus.setPolicy("{}");
        assertThat(campus.allRules()).isEqualTo(standing);
    }

    private void step() {
        int roll = dice.nextInt(100);
        if (roll < 14) {
            grant();
        } else if (roll < 18) {
            revoke();
        } else if (roll < 24) {
            campus.advance(pick(List.of(1, 3, 20, 45)));
        } else if (roll < 27) {
            move();
        } else if (roll < 31) {
            toggleTrunk();
        } else if (roll < 33) {
            replacePolicy();
        } else if (roll < 35) {
            toggleQuarantine();
        } else if (roll < 36 && dice.nextInt(3) == 0) {
            campus.restart();
            model.opened.clear();
        } else if (roll < 44) {
            spoof();
        } else if (roll < 65 && !tried.isEmpty()) {
            reply(pick(tried));
        } else {
            open(dice.nextInt(3) == 0 && !tried.isEmpty() ? pick(tried) : randomTuple());
        }
    }

    private void open(FiveTuple tuple) {
        tried.add(tuple);
        if (tried.size() > 12) {
            tried.remove(0);
        }
        if (model.allows(tuple)) {
            model.sent.add(tuple);
        }
        if (expect(tuple, false, model.allows(tuple))) {
            model.opened.put(tuple, campus.now);
        }
    }

    private void reply(FiveTuple tuple) {
        Long last = model.opened.get(tuple);
        // For UDP and ping, isolation promises to remember three idle minutes, and forgets at some time after that.
        if (last != null && tuple.protocol != Protocol.TCP && campus.now - last >= 180_000) {
            return;
        }
        // A tracker still knows a connection that was cut. Once it is allowed again, its service may answer it.
        if (tracking && last == null && model.sent.contains(tuple) && model.allows(tuple)) {
            return;
        }
        if (expect(tuple.reverse(), true, last != null)) {
            model.opened.put(tuple, campus.now);
        }
    }

    private boolean expect(FiveTuple tuple, boolean reply, boolean allowed) {
        SimulatedHost sender = model.owner(tuple.source);
        SimulatedHost receiver = model.owner(tuple.destination);
        boolean arrives = allowed && model.areConnected(sender, receiver);
        SimulatedPacket packet = SimulatedPacket.of(sender, tuple, reply);

        assertThat(campus.send(sender, packet)).as("%s", packet).isEqualTo(arrives ? List.of(receiver) : List.of());

        delivered += arrives ? 1 : 0;
        dropped += arrives ? 0 : 1;
        return arrives;
    }

    private void spoof() {
        FiveTuple real = tried.isEmpty() ? randomTuple() : pick(tried);
        boolean reply = dice.nextBoolean();
        FiveTuple tuple = reply ? real.reverse() : real;
        SimulatedHost victim = model.owner(tuple.source);
        if (victim != campus.mallory) {
            SimulatedPacket forged = SimulatedPacket.of(dice.nextBoolean() ? victim : campus.mallory, tuple, reply);
            assertThat(campus.send(campus.mallory, forged))
                    .as("forged %s", forged)
                    .isEmpty();
        }
    }

    private FiveTuple randomTuple() {
        Offer near = pick(model.services);
        SimulatedHost client = pick(users);
        SimulatedHost server = dice.nextInt(10) == 0 && client != campus.bob ? campus.bob : near.server;
        boolean v6 = dice.nextBoolean();
        boolean ports = near.protocol.hasPorts();
        int port = ports ? near.firstPort + dice.nextInt(near.lastPort - near.firstPort + 2) : 0;
        return new FiveTuple(
                near.protocol, client.address(v6), ports ? 40_000 + dice.nextInt(3) : 0, server.address(v6), port);
    }

    private void grant() {
        SimulatedHost client = pick(users);
        Grant grant = campus.grant(client, pick(model.services).name, pick(List.of(2, 30, 200, 100_000)));
        model.permits.put(grant.id, new Permit(client, grant.service, grant.expires));
    }

    private void revoke() {
        List<Grant> grants = campus.engine.queries.grants();
        if (!grants.isEmpty()) {
            Grant grant = pick(grants);
            campus.revoke(grant);
            model.permits.remove(grant.id);
        }
    }

    private void move() {
        SimulatedHost host = pick(users);
        campus.unplug(host);
        campus.plug(host, Campus.port(1 + dice.nextInt(4), nextPort++));
    }

    private void toggleTrunk() {
        int[] trunk = Campus.TRUNKS[dice.nextInt(Campus.TRUNKS.length)];
        if (model.brokenTrunks.size() >= 2) {
            trunk = pick(List.of(Campus.TRUNKS).stream()
                    .filter(model.brokenTrunks::contains)
                    .collect(Collectors.toList()));
        }
        boolean up = !model.brokenTrunks.add(trunk) && model.brokenTrunks.remove(trunk);
        campus.setTrunk(trunk[0], trunk[1], up);
    }

    private void toggleQuarantine() {
        if (model.quarantined.isEmpty()) {
            SimulatedHost host = pick(campus.hosts);
            campus.engine.commands.quarantine(host.ip, "", false, Campus.OPERATOR, campus.now);
            model.quarantined.add(host);
        } else {
            model.quarantined.forEach(host -> campus.engine.commands.release(host.mac, Campus.OPERATOR, campus.now));
            model.quarantined.clear();
        }
        campus.settle();
    }

    private void replacePolicy() {
        model.services.clear();
        model.services.add(new Offer("web", campus.web, Protocol.TCP, 80, 80 + dice.nextInt(2)));
        model.services.add(new Offer("media", campus.media, Protocol.UDP, 5000 + dice.nextInt(2), 5002));
        model.services.add(
                dice.nextBoolean()
                        ? new Offer("ping", campus.media, Protocol.ICMP, 0, 0)
                        : new Offer("admin", campus.web, Protocol.TCP, 81, 82));
        List<String> names =
                model.services.stream().map(service -> service.name).collect(Collectors.toList());
        model.permits.values().removeIf(permit -> !names.contains(permit.service));
        Permit rule = new Permit(pick(users), pick(names), Long.MAX_VALUE);
        model.permits.put("rule", rule);
        String policy = String.format(
                "{'services': [%s], 'rules': {'name': 'rule', 'from': ['%s', '%s'], 'service': '%s'}}",
                model.services.stream().map(ModelTest::json).collect(Collectors.joining(",")),
                rule.client.ip,
                rule.client.ip6,
                rule.service);
        EngineQueries queries = campus.engine.queries;
        PolicyChangeResult foretold =
                campus.engine.policyApplier.dryRun(Campus.policy(policy), PortalImpact.NONE, List.of(), campus.now);
        List<Grant> grants = new ArrayList<>(queries.grants());
        List<FiveTuple> live = new ArrayList<>(Lists.transform(queries.connections(), each -> each.connection));

        campus.setPolicy(policy);

        grants.removeAll(queries.grants());
        live.removeAll(Lists.transform(queries.connections(), each -> each.connection));
        assertThat(foretold.endedGrants).as("the dry run's ended grants").isEqualTo(grants);
        assertThat(Lists.transform(foretold.cut, each -> each.connection))
                .as("the dry run's cuts")
                .isEqualTo(live);
    }

    private static String json(Offer service) {
        return String.format(
                "{'name': '%s', 'addresses': ['%s', '%s'], 'protocols': '%s', 'ports': %s, 'attachment': '%s', 'vlan': %s}",
                service.name,
                service.server.ip,
                service.server.ip6,
                service.protocol,
                service.protocol.hasPorts() ? "'" + service.firstPort + "-" + service.lastPort + "'" : null,
                service.server.port,
                service.server.vlan.toShort() < 0 ? null : service.server.vlan);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(dice.nextInt(choices.size()));
    }
}
