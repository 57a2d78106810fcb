package org.bulkhead.isolation.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.sim.Campus;
import org.bulkhead.isolation.sim.SimulatedHost;
import org.bulkhead.isolation.sim.SimulatedPacket;
import org.bulkhead.net.api.FiveTuple;
import org.bulkhead.net.api.Protocol;

/** A campus with one service, and the words in which its tests speak. */
abstract class CampusFixture {
    static final String WEB = "{'name': 'web', 'addresses': '10.0.1.10', 'protocols': 'tcp', 'ports': 80,"
            + " 'attachment': 'of:0000000000000004/2'}";

    final Campus campus = new Campus("{'services': " + WEB + "}", 1);
    final SimulatedHost alice = campus.alice;
    final SimulatedHost mallory = campus.mallory;
    final SimulatedHost web = campus.web;

    FiveTuple toWeb(SimulatedHost client, int port) {
        return new FiveTuple(Protocol.TCP, client.ip, port, web.ip, 80);
    }

    boolean reaches(SimulatedHost client, int port) {
        return campus.send(client, SimulatedPacket.of(client, toWeb(client, port), false))
                .equals(List.of(web));
    }

    boolean isAnswered(SimulatedHost client, int port) {
        return campus.send(web, SimulatedPacket.of(web, toWeb(client, port).reverse(), true))
                .equals(List.of(client));
    }

    /** Replaces the policy by web with more fields, and these other sections. */
    void redefineWeb(String fields, String... sections) {
        campus.setPolicy("{'services': " + WEB.replace("}", ", " + fields + "}")
                + Arrays.stream(sections).map(section -> ", " + section).collect(Collectors.joining()) + "}");
    }

    void configure(String setting, int value) {
        String pipeline = campus.engine
                .queries
                .status(0, List.of(), campus.now)
                .settings
                .pipeline
                .toString();
        campus.engine.configure(
                new IsolationSettings(Map.of("pipeline", pipeline, setting, Integer.toString(value))), campus.now);
    }

    List<String> events(String type) {
        return campus.audit.stream()
                .filter(event -> event.type.equals(type))
                .map(event -> event.message)
                .collect(Collectors.toList());
    }
}
