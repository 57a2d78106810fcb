package org.bulkhead.isolation.dot1x.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.function.BiConsumer;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.dot1x.api.Dot1xSession;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings.RadiusServer;
import org.bulkhead.isolation.dot1x.radius.AccessQuery;
import org.bulkhead.isolation.dot1x.radius.RadiusAttribute;
import org.bulkhead.isolation.dot1x.radius.RadiusClient;
import org.bulkhead.isolation.dot1x.radius.RadiusPacket;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.RandomSecret;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.EAP;
import org.onlab.packet.EAPOL;

/** The authenticator's conversation with one device. It runs whether or not the device has a session. */
final class Supplicant implements AccessQuery.Outcome {
    private static final int TRANSMISSIONS = 3;
    private static final long IDENTITY_MILLIS = 2_000;

    /** A person may have to type a password. */
    private static final long ANSWER_MILLIS = 10_000;

    /** A device cannot begin anew sooner than this. */
    private static final long RESTART_MILLIS = 1_000;

    /** For a check to succeed in. Otherwise a device could put it off for good, by beginning anew again and again. */
    private static final long CHECK_MILLIS = 120_000;

    private static final long RETRY_MILLIS = 30_000;
    private static final long HELD_MILLIS = 60_000;
    private static final long SILENT_MILLIS = 300_000;
    private static final int MAX_ROUNDS = 50;
    private static final int FRAMED = 2;
    private static final int CALL_CHECK = 10;
    private static final int ETHERNET = 15;
    private static final int MTU = 1_400;

    private enum Phase {
        RESTING,
        AWAITING_IDENTITY,
        AWAITING_DEVICE,
        AWAITING_SERVER
    }

    Binding device;
    private final Dot1xSettings settings;
    private final RadiusClient radius;
    private final RadiusSessions sessions;
    private final BiConsumer<Station, byte[]> port;
    private Phase phase = Phase.RESTING;
    private long due;
    private long began = Long.MIN_VALUE / 2;

    /** The last time that a check was impossible through no fault of the device's, or 0 before the first tick. */
    private long hindered;

    private byte identifier;
    private byte[] request;
    private int timesSent;
    private int rounds;
    private LoginMethod method;
    private String sessionId;
    private byte[] identity;
    private byte[] state;
    private Optional<RadiusServer> server;
    private Optional<AccessQuery> query = Optional.empty();

    Supplicant(
            Binding device,
            Dot1xSettings settings,
            RadiusClient radius,
            RadiusSessions sessions,
            BiConsumer<Station, byte[]> port) {
        this.device = device;
        this.settings = settings;
        this.radius = radius;
        this.sessions = sessions;
        this.port = port;
        // A supplicant takes an identifier that it has just answered for a repeat.
        identifier = RandomSecret.bytes(1)[0];
        due = session().map(session -> session.nextCheck).orElse(0L);
    }

    void onMessage(EapolMessage message, long now) {
        if (message.type == EAPOL.EAPOL_START) {
            restart(now);
        } else if (message.type == EAPOL.EAPOL_LOGOFF) {
            session()
                    .filter(session -> session.method == LoginMethod.EAP)
                    .ifPresent(session -> sessions.end(session, Actor.SYSTEM, "the device logged off"));
            rest(now + SILENT_MILLIS);
        } else if (EapolMessage.identifierOf(message.response) != identifier) {
            return;
        } else if (phase == Phase.AWAITING_IDENTITY || phase == Phase.RESTING && request != null) {
            // A supplicant that asked its user for a name answers late.
            message.identity().ifPresent(name -> {
                prepare(LoginMethod.EAP, name);
                relay(message.response, now);
            });
        } else if (phase == Phase.AWAITING_DEVICE) {
            relay(message.response, now);
        }
    }

    void tick(long now) {
        hindered = hindered == 0 ? now : hindered;
        if (session()
                .filter(session -> now - Math.max(session.nextCheck, hindered) >= CHECK_MILLIS)
                .isPresent()) {
            endSession("the device did not complete its check");
        }
        if (now < due) {
            return;
        }
        if (phase == Phase.RESTING) {
            begin(now);
        } else if (timesSent < TRANSMISSIONS) {
            transmit(now);
        } else {
            onDeviceSilent(now);
        }
    }

    /** Signs the device in anew. It keeps its session meanwhile. */
    void restart(long now) {
        rest(Math.max(now, began + RESTART_MILLIS));
        tick(now);
    }

    /** The device's session has been ended from outside. */
    void hold(long now) {
        fail(now + HELD_MILLIS);
    }

    void rest(long until) {
        query.ifPresent(AccessQuery::cancel);
        phase = Phase.RESTING;
        due = until;
        request = null;
    }

    /** While its switch is away, silence says nothing of the device. */
    void pause(long now) {
        hindered = now;
        if (phase != Phase.RESTING) {
            rest(0);
        }
    }

    @Override
    public void onReply(RadiusPacket reply, RadiusServer from, long now) {
        Optional<byte[]> challenge = EapolMessage.whole(reply.joined(RadiusAttribute.EAP_MESSAGE), EAP.REQUEST);
        if (reply.code() == RadiusPacket.ACCESS_CHALLENGE
                && method == LoginMethod.EAP
                && challenge.isPresent()
                && ++rounds < MAX_ROUNDS) {
            server = Optional.of(from);
            state = reply.joined(RadiusAttribute.STATE);
            send(Phase.AWAITING_DEVICE, challenge.get(), now);
        } else if (reply.code() == RadiusPacket.ACCESS_ACCEPT) {
            accept(new Authorization(reply), now);
        } else if (method == LoginMethod.EAP) {
            refuse(
                    "the RADIUS server refused a device that claims to be "
                            + SafeText.quoted(new String(identity, UTF_8)),
                    now);
        } else {
            // Most devices are not meant to be known by their address.
            endSession("the RADIUS server refused it");
            rest(now + SILENT_MILLIS);
        }
    }

    @Override
    public void onSilence(long now) {
        if (server.isPresent()) {
            restart(now); // Only that server knew the conversation.
        } else if (session().isPresent()) {
            hindered = now;
            rest(now + Math.min(RETRY_MILLIS, settings.reauthenticationSeconds * 1000L));
        } else {
            fail(now + RETRY_MILLIS);
        }
    }

    private void begin(long now) {
        began = now;
        method = LoginMethod.EAP;
        send(Phase.AWAITING_IDENTITY, EapolMessage.identityRequest(++identifier), now);
    }

    private void onDeviceSilent(long now) {
        boolean spoke = phase == Phase.AWAITING_DEVICE;
        boolean hadSession =
                session().filter(session -> session.method == LoginMethod.EAP).isPresent();
        if (hadSession || spoke) {
            endSession("the device stopped answering");
        }
        if (!spoke && settings.macAuthentication) {
            byte[] digits = device.station.macText().replace(":", "").getBytes(UTF_8);
            prepare(LoginMethod.MAC, digits);
            relay(new byte[0], now);
        } else {
            endSession("MAC authentication is off");
            phase = Phase.RESTING;
            due = now + (hadSession || spoke ? RETRY_MILLIS : SILENT_MILLIS);
            request = spoke ? null : request;
        }
    }

    private void prepare(LoginMethod way, byte[] name) {
        method = way;
        identity = name;
        state = new byte[0];
        server = Optional.empty();
        rounds = 0;
        sessionId = session().map(session -> session.id).orElseGet(RadiusSessions::newId);
    }

    private void relay(byte[] response, long now) {
        Station station = device.station;
        phase = Phase.AWAITING_SERVER;
        due = Long.MAX_VALUE;
        query = Optional.of(new AccessQuery(
                station.port,
                server,
                packet -> packet.add(RadiusAttribute.USER_NAME, identity)
                        .add(RadiusAttribute.NAS_IDENTIFIER, settings.nasIdentifier)
                        .add(RadiusAttribute.NAS_PORT_ID, station.port.toString())
                        .add(RadiusAttribute.NAS_PORT_TYPE, ETHERNET)
                        .add(RadiusAttribute.SERVICE_TYPE, method == LoginMethod.MAC ? CALL_CHECK : FRAMED)
                        .add(
                                RadiusAttribute.CALLING_STATION_ID,
                                station.mac.toString().replace(':', '-'))
                        .add(RadiusAttribute.ACCT_SESSION_ID, sessionId)
                        .add(RadiusAttribute.FRAMED_MTU, MTU)
                        .add(RadiusAttribute.STATE, state)
                        .add(RadiusAttribute.EAP_MESSAGE, response),
                Optional.of(new String(identity, UTF_8)).filter(any -> method == LoginMethod.MAC),
                this));
        radius.ask(query.get(), now);
    }

    private void accept(Authorization granted, long now) {
        Optional<String> user = granted.user(
                settings.trustUserName || method == LoginMethod.MAC, Optional.of(new String(identity, UTF_8)));
        if (user.isEmpty()) {
            refuse(Authorization.NO_NAME, now);
            return;
        }
        Optional<Dot1xSession> continued =
                session().filter(session -> session.user.equals(user.get()) && session.method == method);
        Dot1xSession.Dot1xSessionBuilder next = continued
                .map(Dot1xSession::toBuilder)
                .orElseGet(() -> Dot1xSession.builder()
                        .id(session().isPresent() ? RadiusSessions.newId() : sessionId)
                        .method(method)
                        .user(user.get())
                        .mac(device.station.mac)
                        .port(Optional.of(device.station.port))
                        .binding(Optional.of(device.id))
                        .since(now));
        Dot1xSession session = granted.withTimeout(
                        next.groups(granted.groups()), now + settings.reauthenticationSeconds * 1000L, now)
                .build();
        sessions.put(session);
        tell(true);
        rest(session.nextCheck);
    }

    private void refuse(String why, long now) {
        sessions.alert(device.station.mac, device.station.port, why);
        endSession(why);
        hold(now);
    }

    /** The failure lets a device that waits for one go on to DHCP and the portal. */
    private void fail(long until) {
        tell(false);
        rest(until);
    }

    private void tell(boolean success) {
        if (method != LoginMethod.MAC) {
            port.accept(device.station, EapolMessage.framed(EapolMessage.verdict(success, identifier)));
        }
    }

    private void send(Phase awaited, byte[] eap, long now) {
        phase = awaited;
        request = eap;
        identifier = EapolMessage.identifierOf(eap);
        timesSent = 0;
        transmit(now);
    }

    private void transmit(long now) {
        timesSent++;
        due = now + (phase == Phase.AWAITING_IDENTITY ? IDENTITY_MILLIS : ANSWER_MILLIS);
        port.accept(device.station, EapolMessage.framed(request));
    }

    private void endSession(String why) {
        session().ifPresent(session -> sessions.end(session, Actor.SYSTEM, why));
    }

    private Optional<Dot1xSession> session() {
        return sessions.atPort(device.id);
    }
}
