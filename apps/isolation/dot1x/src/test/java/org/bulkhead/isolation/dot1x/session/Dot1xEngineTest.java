package org.bulkhead.isolation.dot1x.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.bulkhead.isolation.dot1x.radius.RadiusAttribute.CLASS;
import static org.bulkhead.isolation.dot1x.radius.RadiusAttribute.USER_NAME;

import com.google.common.collect.Lists;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings;
import org.bulkhead.isolation.dot1x.radius.RadiusAttribute;
import org.bulkhead.isolation.dot1x.radius.RadiusOutput;
import org.bulkhead.isolation.dot1x.radius.RadiusPacket;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.KeyValueStore;
import org.bulkhead.runtime.api.RecordStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.onlab.packet.EAP;
import org.onlab.packet.EAPOL;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;
import org.onosproject.net.PortNumber;

class Dot1xEngineTest {
    private static final String SECRET = "shared";
    private static final DeviceId SWITCH = DeviceId.deviceId("of:0000000000000001");
    private static final InetSocketAddress SERVER = new InetSocketAddress("192.0.2.1", 1812);
    private static final InetSocketAddress ACCESS_POINT = new InetSocketAddress("192.0.2.9", 40_000);
    private static final int WIRELESS_PORT = 8;

    private final ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    private final List<AuditEvent> events = new ArrayList<>();
    private final Deque<byte[]> datagrams = new ArrayDeque<>();
    private final Map<Station, byte[]> frames = new HashMap<>();
    private final Dot1xEngine engine;
    private long now = 1_900_000_000_000L;

    Dot1xEngineTest() {
        String settings = "{'servers': {'address': '192.0.2.1', 'secret': 'shared'}, 'reauthenticationSeconds': 600,"
                + "'accessPoints': {'address': '192.0.2.8/30', 'secret': 'shared', 'ports': 'of:0000000000000001/8'}}";
        KeyValueStore store = new KeyValueStore() {
            @Override
            public Map<String, String> readAll() {
                return Map.of();
            }

            @Override
            public CompletableFuture<?> write(String key, String value) {
                return CompletableFuture.completedFuture(null);
            }
        };
        RadiusOutput output = new RadiusOutput((to, bytes) -> datagrams.add(bytes), events::add);
        engine = new Dot1xEngine(
                UserInput.of(Json.read(settings.replace('\'', '"').getBytes(UTF_8)))
                        .as(Dot1xSettings.class),
                new RadiusSessions(new RecordStore(store, 1, writer), events::add, () -> {}),
                frames::put,
                output,
                output,
                output);
        engine.onAttached(List.of(), Set.of(SWITCH));
    }

    @AfterEach
    void stop() {
        writer.shutdownNow();
    }

    @Test
    void aNameThatTheServerOnlyEchoesIsNotBelieved() {
        RadiusPacket request = claim(device(1, 1), "alice");

        reply(request, accept(request).add(USER_NAME, "alice"));

        assertThat(engine.logins()).isEmpty();
        assertThat(alerts()).containsExactly(Authorization.NO_NAME);
    }

    @Test
    void anAcceptCannotBeReplayedForAnotherRequest() {
        RadiusPacket first = claim(device(1, 1), "alice");
        byte[] accepted = reply(first, accept(first).add(CLASS, "user=alice"));
        RadiusPacket second = claim(device(2, 2), "alice");

        engine.client.onDatagram(SERVER, accepted, now);
        accepted[1] = (byte) second.identifier();
        engine.client.onDatagram(SERVER, accepted, now);

        assertThat(users()).containsExactly("alice on 1");
        assertThat(alerts()).hasSize(2).allMatch(alert -> alert.contains("replayed"));
    }

    @Test
    void anAcceptWithoutAMessageAuthenticatorIsRefused() {
        RadiusPacket request = claim(device(1, 1), "alice");
        byte[] unsigned = new RadiusPacket(RadiusPacket.ACCOUNTING_RESPONSE, request.identifier())
                .add(CLASS, "user=alice")
                .sign(request.authenticator(), SECRET);
        unsigned[0] = RadiusPacket.ACCESS_ACCEPT;

        engine.client.onDatagram(SERVER, unsigned, now);

        assertThat(users()).isEmpty();
        assertThat(alerts()).singleElement().asString().contains("without a Message-Authenticator");
    }

    @Test
    void aPortWithManyOpenQuestionsHoldsUpNoOther() {
        IntStream.range(0, 300).forEach(n -> answerIdentity(device(1, 100 + n), "flood"));
        assertThat(datagrams).hasSize(16);

        RadiusPacket request = claim(device(2, 2), "alice");

        assertThat(request.text(USER_NAME)).contains("alice");
    }

    @Test
    void aSessionStaysAtItsPort() {
        signIn(device(1, 1));

        engine.onDevice(device(2, 1));

        assertThat(users()).isEmpty();
    }

    @Test
    void silenceEndsASessionOnlyWhileItsSwitchIsConnected() {
        signIn(device(1, 1));

        engine.onSwitch(SWITCH, false);
        pass(3_600);
        assertThat(users()).containsExactly("alice on 1");

        engine.onSwitch(SWITCH, true);
        pass(10);
        assertThat(users()).isEmpty();
    }

    @Test
    void aDeviceCannotPutItsCheckOff() {
        signIn(device(1, 1));

        for (int second = 0; second < 600 + 121; second++) {
            engine.onEapol(device(1, 1), new byte[] {1, EAPOL.EAPOL_START, 0, 0}, now);
            pass(1);
        }

        assertThat(users()).isEmpty();
    }

    @Test
    void aSessionOutlastsAnyOutageOfTheServers() {
        signIn(device(1, 1));
        frames.clear();

        for (int second = 0; second < 7_200; second++) {
            pass(1);
            if (!frames.isEmpty()) {
                answerIdentity(device(1, 1), "alice");
                frames.clear();
            }
        }

        assertThat(datagrams).hasSizeGreaterThan(100);
        assertThat(users()).containsExactly("alice on 1");
    }

    @Test
    void accountingCountsOnlyBehindAnAccessPoint() {
        engine.onDevice(device(1, 1));
        engine.accounting.onDatagram(ACCESS_POINT, accounting(1, "a"), now);
        assertThat(users()).isEmpty();

        engine.onDevice(device(WIRELESS_PORT, 1));
        assertThat(users()).containsExactly("alice on 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRoamKeepsTheLoginInEitherOrder(boolean stopsFirst) {
        InetSocketAddress next = new InetSocketAddress("192.0.2.10", 40_000);
        engine.onDevice(device(WIRELESS_PORT, 1));
        engine.accounting.onDatagram(ACCESS_POINT, accounting(1, "a"), now);
        String id = engine.logins().get(0).id;

        for (boolean stop : List.of(stopsFirst, !stopsFirst)) {
            engine.accounting.onDatagram(
                    stop ? ACCESS_POINT : next, stop ? accounting(2, "a") : accounting(1, "b"), now);
            pass(1);
        }

        pass(60);
        assertThat(engine.logins()).extracting(login -> login.id).containsExactly(id);
    }

    @Test
    void aReplayedStartBringsNoSessionBack() {
        engine.onDevice(device(WIRELESS_PORT, 1));
        byte[] start = accounting(1, "a");
        engine.accounting.onDatagram(ACCESS_POINT, start, now);
        engine.accounting.onDatagram(ACCESS_POINT, accounting(2, "a"), now);
        pass(10);

        engine.accounting.onDatagram(ACCESS_POINT, start, now);
        engine.accounting.onDatagram(new InetSocketAddress("192.0.2.9", 1), start, now);
        pass(700);
        engine.accounting.onDatagram(ACCESS_POINT, start, now);

        assertThat(users()).isEmpty();
        assertThat(alerts()).hasSize(2);
    }

    @Test
    void damagedInputSignsNobodyInAndThrowsNothing() {
        Binding device = device(1, 1);
        RadiusPacket request = claim(device, "alice");
        byte[] good = accept(request).add(CLASS, "user=alice").sign(request.authenticator(), SECRET);
        Random random = new Random(1);
        engine.onDevice(device(2, 2));

        for (int round = 0; round < 5_000; round++) {
            byte[] damaged = Arrays.copyOf(good, round % 4 == 0 ? 1 + random.nextInt(good.length) : good.length);
            damaged[random.nextInt(damaged.length)] ^= (byte) (1 + random.nextInt(255));
            engine.client.onDatagram(SERVER, damaged, now);
            engine.dynamic.onDatagram(SERVER, damaged, now);
            byte[] eapol = new byte[random.nextInt(12)];
            IntStream.range(0, eapol.length).forEach(i -> eapol[i] = (byte) random.nextInt(8));
            engine.onEapol(device(2, 2), eapol, now);
        }
        assertThat(users()).isEmpty();

        engine.client.onDatagram(SERVER, good, now);
        assertThat(users()).containsExactly("alice on 1");
    }

    private static Binding device(int port, int number) {
        Station station = new Station(
                new ConnectPoint(SWITCH, PortNumber.portNumber(port)),
                VlanId.NONE,
                MacAddress.valueOf(0x0200_0000_0000L + number));
        return new Binding(Integer.toString(number), station, Map.of(), 0);
    }

    private void signIn(Binding device) {
        RadiusPacket request = claim(device, "anonymous");
        reply(request, accept(request).add(CLASS, "user=alice"));
        assertThat(users()).hasSize(1);
    }

    private void answerIdentity(Binding device, String name) {
        engine.onDevice(device);
        engine.tick(now);
        byte[] eap = new EAP(EAP.RESPONSE, frames.get(device.station)[5], EAP.ATTR_IDENTITY, name.getBytes(UTF_8))
                .serialize();
        engine.onEapol(device, EapolMessage.framed(eap), now);
    }

    private RadiusPacket claim(Binding device, String name) {
        answerIdentity(device, name);
        return RadiusPacket.parse(datagrams.getLast()).orElseThrow();
    }

    private static RadiusPacket accept(RadiusPacket request) {
        return new RadiusPacket(RadiusPacket.ACCESS_ACCEPT, request.identifier());
    }

    private byte[] reply(RadiusPacket request, RadiusPacket reply) {
        byte[] signed = reply.sign(request.authenticator(), SECRET);
        engine.client.onDatagram(SERVER, signed, now);
        return signed;
    }

    private byte[] accounting(int status, String id) {
        return new RadiusPacket(RadiusPacket.ACCOUNTING_REQUEST, 1)
                .add(RadiusAttribute.ACCT_STATUS_TYPE, status)
                .add(RadiusAttribute.ACCT_SESSION_ID, id)
                .add(RadiusAttribute.CALLING_STATION_ID, "0200.0000.0001")
                .add(RadiusAttribute.EVENT_TIMESTAMP, (int) (now / 1000))
                .add(CLASS, "user=alice")
                .sign(new byte[16], SECRET);
    }

    private void pass(int seconds) {
        for (int n = 0; n < seconds; n++) {
            now += 1_000;
            engine.tick(now);
        }
    }

    private List<String> users() {
        return Lists.transform(engine.logins(), login -> login.user + " on " + login.device.id);
    }

    private Stream<String> alerts() {
        return events.stream()
                .filter(event -> event.stream == AuditEvent.Stream.ALERTS)
                .map(event -> event.message);
    }
}
