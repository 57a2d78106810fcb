package org.bulkhead.dosguard.mitigation;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.bulkhead.dosguard.analysis.SyntheticFrame;
import org.bulkhead.dosguard.api.DosguardSettings;
import org.bulkhead.dosguard.api.Incident;
import org.bulkhead.dosguard.api.SenderLimits;
import org.bulkhead.net.api.FrameField;
import org.bulkhead.net.api.FrameHeaders;
import org.bulkhead.net.api.HeaderConstants;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import org.onosproject.net.ConnectPoint;

/** One switch in front of an engine, with a clock. Tests ask it what becomes of a frame. */
final class DosguardFixture {
    static final IpAddress SERVER = IpAddress.valueOf("10.0.1.10");

    final Random random = new Random(1);
    final List<String> steps = new ArrayList<>();
    final DosguardEngine engine;
    long now = 1_700_000_000_000L;

    private final List<Runnable> traffic = new ArrayList<>();
    private List<MitigationRule> rules = List.of();

    DosguardFixture(String... settings) {
        Map<String, String> properties = new HashMap<>();
        Arrays.stream(settings).forEach(setting -> properties.put(setting.split("=")[0], setting.split("=")[1]));
        engine = new DosguardEngine(DosguardSettings.read(properties), 7, 0, this::changed, window -> {});
    }

    static ConnectPoint port(int number) {
        return ConnectPoint.deviceConnectPoint("of:0000000000000001/" + number);
    }

    static IpAddress address(int host) {
        return IpAddress.valueOf(10 << 24 | host);
    }

    static long mac(int host) {
        return SyntheticFrame.macOf(address(host));
    }

    static byte[] tcp(int host, int port, int serverPort) {
        return SyntheticFrame.of(mac(host), HeaderConstants.TCP, address(host), port, SERVER, serverPort);
    }

    static byte[] arp(long mac, IpAddress from, IpAddress about) {
        return ByteBuffer.allocate(42)
                .putInt(-1)
                .putLong(0xffffL << 48 | mac)
                .putShort((short) HeaderConstants.ARP)
                .putLong(0x0001_0800_0604_0001L)
                .put(new byte[6])
                .put(from.toOctets())
                .put(new byte[6])
                .put(about.toOctets())
                .array();
    }

    /** A new connection of a host to the server. */
    byte[] opening(int host) {
        return tcp(host, anyPort(), 80);
    }

    byte[] everythingVaried() {
        byte[] frame =
                SyntheticFrame.of(anyMac(), random.nextInt(250) + 2, anyAddress(), anyPort(), anyAddress(), anyPort());
        if (random.nextBoolean()) {
            byte[] octets = new byte[16];
            random.nextBytes(octets);
            IpAddress wide = IpAddress.valueOf(IpAddress.Version.INET6, octets);
            return SyntheticFrame.of(anyMac(), HeaderConstants.UDP, wide, anyPort(), wide, anyPort());
        }
        return frame;
    }

    int anyPort() {
        return 1024 + random.nextInt(64_000);
    }

    long anyMac() {
        return SyntheticFrame.macOf(anyAddress());
    }

    IpAddress anyAddress() {
        return IpAddress.valueOf(random.nextInt());
    }

    /** Sends at a steady rate whenever time runs, until {@link #silence}. */
    void sending(int port, double rate, Supplier<byte[]> frames) {
        double[] due = {random.nextDouble()};
        traffic.add(() -> {
            for (due[0] += rate / 1000; due[0] >= 1; due[0]--) {
                send(port, frames.get());
            }
        });
    }

    void silence() {
        traffic.clear();
    }

    /** Makes a device known. */
    void learnDevice(int port, int host) {
        send(port, opening(host));
        run(600);
    }

    /** Every frame goes to the engine, as it does until a rule is in. */
    boolean send(int port, byte[] frame) {
        return engine.admit(engine.port(port(port)), frame, false, now);
    }

    void run(int millis) {
        for (int i = 0; i < millis; i++) {
            engine.tick(++now);
            traffic.forEach(Runnable::run);
        }
    }

    /** Whether the rule with the highest priority for this frame drops it. */
    boolean switchDrops(int port, byte[] frame) {
        FrameHeaders headers = new FrameHeaders().read(port, frame);
        return rules.stream()
                .filter(rule -> rule.port.equals(port(port)) && rule.match.covers(headers))
                .filter(rule -> rule.sources == null
                        || rule.sources.contains(
                                headers.value(FrameField.SOURCE).address()))
                .max(Comparator.comparingInt(rule -> rule.priority().priority))
                .filter(rule -> rule.effect == Incident.Effect.DROP)
                .isPresent();
    }

    List<MitigationRule> rules() {
        return rules;
    }

    List<Mitigation> active() {
        return engine.mitigations().active();
    }

    void limit(String entries) throws IOException {
        engine.setLimits(
                UserInput.of(Json.parse("{\"limits\": [" + entries.replace('\'', '"') + "]}"))
                        .as(SenderLimits.class),
                now);
    }

    private void changed(Mitigation mitigation) {
        steps.add(mitigation.isActive() ? mitigation.action.toString() : "end");
        rules = MitigationRulePlanner.of(active(), engine.settings().ruleBudget);
    }
}
