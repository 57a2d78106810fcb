package org.bulkhead.microbench;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationSettings;
import org.bulkhead.isolation.api.PortalImpact;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.context.EngineContext;
import org.bulkhead.isolation.context.EngineOutput;
import org.bulkhead.isolation.engine.IsolationEngine;
import org.bulkhead.isolation.engine.Repositories;
import org.bulkhead.isolation.pipeline.exact.ExactPipeline;
import org.bulkhead.isolation.routing.EcmpRouteSelector;
import org.bulkhead.net.api.Frame;
import org.bulkhead.net.api.FrameBuilder;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.southbound.api.FlowReconciler;
import org.onlab.packet.Ethernet;
import org.onlab.packet.IPv4;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;
import org.onlab.packet.TCP;
import org.onlab.packet.VlanId;
import org.onosproject.core.DefaultApplicationId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

/**
 * Isolation's real engine, with switches that confirm every rule. Devices and services each have a port of their own,
 * three switches apart. Nothing is stored or logged, since in service that happens on other threads.
 */
final class EngineFixture implements EngineOutput {
    static final long NOW = 1_800_000_000_000L;
    static final int PORT = 443;
    static final int GRANTS_OF_A_DEVICE = 10;

    private static final Actor OPERATOR = new Actor("operator", "benchmark");
    private static final int FIRST_DEVICE = 10 << 24 | 1 << 16;
    private static final int FIRST_SERVICE = 10 << 24 | 2 << 16;
    private static final int MIN_SERVICES = 100;
    private static final int LEAVES_OF_A_KIND = 8;
    private static final int SPINE = 2 * LEAVES_OF_A_KIND;
    private static final long BOOT = NOW - 600_000;

    final Policy policy;
    final IsolationEngine engine;
    final Repositories repositories = InMemoryRepositories.repositories();
    final int devices;
    private final int services;
    private final Queue<Runnable> confirmations = new ArrayDeque<>();
    private final FlowReconciler reconciler =
            new FlowReconciler((rules, add, done) -> confirmations.add(() -> done.accept(Set.of())));
    private long ids;

    /** With a tenth as many devices and services as grants. */
    EngineFixture(int grants) {
        devices = grants / GRANTS_OF_A_DEVICE;
        services = Math.max(devices, MIN_SERVICES);
        policy = policy(services);
        ExactPipeline rules = new ExactPipeline(new DefaultApplicationId(7, "isolation"));
        engine = new IsolationEngine(
                new EngineContext(policy, this),
                repositories,
                reconciler,
                new EcmpRouteSelector(),
                rules,
                this::newId,
                BOOT);
        engine.configure(new IsolationSettings(Map.of("pipeline", "exact")), BOOT);
        connectSwitches();
        for (int i = 0; i < devices; i++) {
            plugIn(devicePort(i), deviceAddress(i));
        }
        for (int i = 0; i < services; i++) {
            plugIn(servicePort(i), serviceAddress(i));
        }
        for (int i = 0; i < grants; i++) {
            grant(i % devices, grantedService(i % devices, i / devices));
        }
    }

    static int deviceAddress(int device) {
        return FIRST_DEVICE + device;
    }

    static int serviceAddress(int service) {
        return FIRST_SERVICE + service;
    }

    /** A device's grants are scattered over the services. It has none for an {@code nth} of 10. */
    int grantedService(int device, int nth) {
        return (device * 31 + nth * 997) % services;
    }

    Grant grant(int device, int service) {
        IpAddress address = IpAddress.valueOf(deviceAddress(device));
        Grant grant = engine.commands.grant(address, "s" + service, 3600, Optional.empty(), OPERATOR, NOW);
        settle();
        return grant;
    }

    /** Selects the conntrack pipeline, and returns when every grant has its flows. */
    void track() {
        engine.configure(new IsolationSettings(Map.of("pipeline", "conntrack")), NOW);
        engine.onExtensions(IntStream.rangeClosed(0, SPINE)
                .mapToObj(device -> port(device, 0).deviceId())
                .collect(Collectors.toMap(device -> device, any -> new PlainExtensions())));
        engine.recover(List.of(), NOW);
        settle();
        tick();
        reconcile();
    }

    /** Computes all flows anew, and compares them with those that the switches have confirmed. */
    void reconcile() {
        engine.policyApplier.change(policy, PortalImpact.NONE, List.of(), NOW);
        settle();
    }

    void tick() {
        engine.tick(NOW);
        settle();
    }

    int rulesOnClientLeaf() {
        return reconciler.count(devicePort(0).deviceId());
    }

    int rulesOnServerLeaf() {
        return reconciler.count(servicePort(0).deviceId());
    }

    int rulesOnSpine() {
        return reconciler.count(port(SPINE, 0).deviceId());
    }

    void revoke(Grant grant) {
        engine.commands.revoke(grant.id, OPERATOR, NOW);
        settle();
    }

    void open(int device, int clientPort, int service) {
        IPv4 packet = new IPv4()
                .setSourceAddress(deviceAddress(device))
                .setDestinationAddress(serviceAddress(service))
                .setProtocol(IPv4.PROTOCOL_TCP);
        packet.setPayload(
                new TCP().setSourcePort(clientPort).setDestinationPort(PORT).setFlags((short) Frame.SYN));
        byte[] syn = new Ethernet()
                .setSourceMACAddress(mac(deviceAddress(device)))
                .setDestinationMACAddress(mac(serviceAddress(service)))
                .setEtherType(Ethernet.TYPE_IPV4)
                .setPayload(packet)
                .serialize();
        engine.onFrame(devicePort(device), Frame.parse(syn), NOW);
        settle();
    }

    @Override
    public void emit(ConnectPoint port, byte[] frame) {}

    @Override
    public void audit(AuditEvent event) {}

    private void settle() {
        for (reconciler.flush(NOW); !confirmations.isEmpty(); reconciler.flush(NOW)) {
            confirmations.remove().run();
        }
    }

    private String newId() {
        return Long.toHexString(++ids * 0x9E37_79B9_7F4A_7C15L);
    }

    private void connectSwitches() {
        engine.onSwitch(port(SPINE, 0).deviceId(), true, BOOT);
        for (int leaf = 0; leaf < SPINE; leaf++) {
            ConnectPoint below = port(leaf, 1);
            ConnectPoint above = port(SPINE, 1 + leaf);
            engine.onSwitch(below.deviceId(), true, BOOT);
            engine.onPort(below, true, BOOT);
            engine.onPort(above, true, BOOT);
            engine.onLink(below, above, true, BOOT);
            engine.onLink(above, below, true, BOOT);
        }
    }

    private void plugIn(ConnectPoint port, int address) {
        Frame probe = Frame.parse(FrameBuilder.neighbourProbe(IpAddress.valueOf(address), mac(address), VlanId.NONE));
        engine.onPort(port, true, BOOT);
        engine.onFrame(port, Frame.parse(FrameBuilder.neighbourReply(probe, mac(address), false)), NOW);
    }

    private static Policy policy(int services) {
        ObjectNode document = Json.object().put("networks", "10.0.0.0/8");
        ArrayNode list = document.putArray("services");
        for (int i = 0; i < services; i++) {
            list.addObject()
                    .put("name", "s" + i)
                    .put("addresses", IpAddress.valueOf(serviceAddress(i)).toString())
                    .put("protocols", "tcp")
                    .put("ports", PORT)
                    .put("attachment", servicePort(i).toString());
        }
        return Policy.read(document);
    }

    private static ConnectPoint devicePort(int device) {
        return port(device % LEAVES_OF_A_KIND, 2 + device / LEAVES_OF_A_KIND);
    }

    private static ConnectPoint servicePort(int service) {
        return port(LEAVES_OF_A_KIND + service % LEAVES_OF_A_KIND, 2 + service / LEAVES_OF_A_KIND);
    }

    private static ConnectPoint port(int device, int number) {
        return new ConnectPoint(
                DeviceId.deviceId(String.format("of:%016x", 1 + device)), PortNumber.portNumber(number));
    }

    private static MacAddress mac(int address) {
        return MacAddress.valueOf(0x0200_0000_0000L | address);
    }
}
