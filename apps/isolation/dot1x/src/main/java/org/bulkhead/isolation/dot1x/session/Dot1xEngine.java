package org.bulkhead.isolation.dot1x.session;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Station;
import org.bulkhead.isolation.dot1x.api.Dot1xSession;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings;
import org.bulkhead.isolation.dot1x.radius.RadiusClient;
import org.bulkhead.isolation.dot1x.radius.RadiusOutput;
import org.bulkhead.isolation.dot1x.radius.RadiusPacket;
import org.bulkhead.isolation.dot1x.radius.RadiusResponder;
import org.bulkhead.isolation.portal.api.NetworkLogin;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.MacAddress;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** All of 802.1X's decisions under one set of settings. One thread at a time calls it. */
public final class Dot1xEngine {
    public final RadiusClient client;
    public final RadiusResponder accounting;
    public final RadiusResponder dynamic;
    private final Dot1xSettings settings;
    private final RadiusSessions sessions;
    private final BiConsumer<Station, byte[]> port;
    private final Set<ConnectPoint> accessPointPorts;
    private final Set<DeviceId> switches = new HashSet<>();
    private final Map<String, Supplicant> supplicants = new HashMap<>();

    /** The devices behind access points, by binding. */
    private final Map<String, Binding> wireless = new HashMap<>();

    /** The outputs are those of the three sockets. */
    public Dot1xEngine(
            Dot1xSettings settings,
            RadiusSessions sessions,
            BiConsumer<Station, byte[]> port,
            RadiusOutput toServers,
            RadiusOutput toAccessPoints,
            RadiusOutput toDynamicClients) {
        this.settings = settings;
        this.sessions = sessions;
        this.port = port;
        accessPointPorts = settings.accessPointPorts();
        client = new RadiusClient(settings.servers, settings.timeoutSeconds * 1000L, toServers);
        accounting = new RadiusResponder(
                Set.of(RadiusPacket.ACCOUNTING_REQUEST),
                sender -> settings.accessPoints.stream()
                        .filter(each -> each.address.contains(sender))
                        .map(each -> each.secret),
                new AccountingReceiver(settings, sessions),
                toAccessPoints);
        dynamic = new RadiusResponder(
                Set.of(RadiusPacket.DISCONNECT_REQUEST, RadiusPacket.COA_REQUEST),
                sender -> settings.servers.stream()
                        .filter(each -> each.address.equals(sender))
                        .map(each -> each.secret),
                new DynamicAuthorization(settings, sessions, this),
                toDynamicClients);
    }

    public static void endAll(RadiusSessions sessions, Actor actor) {
        sessions.matching(any -> true).forEach(session -> sessions.end(session, actor, "802.1X was switched off"));
    }

    /** Ends the stored sessions that the network or the settings no longer support. */
    public void onAttached(List<Binding> devices, Set<DeviceId> connected) {
        switches.addAll(connected);
        devices.forEach(this::onDevice);
        for (Dot1xSession session : sessions.matching(any -> true)) {
            boolean holds = session.accessPoint
                    .map(address -> settings.accessPoints.stream().anyMatch(each -> each.address.contains(address)))
                    .orElseGet(() -> supplicantOf(session)
                            .filter(own -> session.port.equals(Optional.of(own.device.station.port)))
                            .isPresent());
            if (!holds) {
                sessions.end(session, Actor.SYSTEM, "its device or its authenticator is gone");
            }
        }
    }

    public void onDevice(Binding device) {
        Supplicant known = supplicants.get(device.id);
        if (known != null && !known.device.station.equals(device.station)) {
            forget(device.id, "the device moved to another port");
        }
        if (wireless.remove(device.id) != null
                || sessions.atPort(device.id).isPresent()
                || sessions.atAccessPoint(device.station.mac).isPresent()) {
            sessions.touch();
        }
        if (accessPointPorts.contains(device.station.port)) {
            wireless.put(device.id, device);
        } else if (!settings.servers.isEmpty()) {
            supplicants.computeIfAbsent(device.id, any -> new Supplicant(device, settings, client, sessions, port))
                    .device = device;
        }
    }

    public void onDeviceGone(String binding) {
        forget(binding, "the device has left its port");
        if (wireless.remove(binding) != null) {
            sessions.touch();
        }
    }

    public void onSwitch(DeviceId device, boolean connected) {
        if (connected) {
            switches.add(device);
        } else {
            switches.remove(device);
        }
    }

    public void onEapol(Binding sender, byte[] eapol, long now) {
        Supplicant supplicant = supplicants.get(sender.id);
        // The frame may have waited while the device moved.
        if (supplicant != null && supplicant.device.station.equals(sender.station)) {
            EapolMessage.parse(eapol).ifPresent(message -> supplicant.onMessage(message, now));
        }
    }

    /** Call several times a second. */
    public void tick(long now) {
        client.tick(now);
        for (Dot1xSession session : sessions.matching(each -> now >= each.until)) {
            sessions.end(
                    session,
                    Actor.SYSTEM,
                    session.accessPoint.isPresent() ? "the access point no longer reports it" : "its time is up");
            supplicantOf(session).ifPresent(supplicant -> supplicant.restart(now));
        }
        for (Supplicant supplicant : supplicants.values()) {
            if (switches.contains(supplicant.device.station.port.deviceId())) {
                supplicant.tick(now);
            } else {
                supplicant.pause(now);
            }
        }
    }

    /** The sessions whose devices the network knows. An access point's word counts only behind an access point. */
    public List<NetworkLogin> logins() {
        ListMultimap<MacAddress, Binding> byMac = Multimaps.index(wireless.values(), device -> device.station.mac);
        return sessions.matching(any -> true).stream()
                .flatMap(session -> (session.binding.isPresent()
                                ? supplicantOf(session).map(supplicant -> supplicant.device)
                                : byMac.get(session.mac).stream().min(Comparator.comparingLong(device -> device.since)))
                                .map(device -> new NetworkLogin(
                                        session.id, device, session.method, session.user, session.groups))
                                .stream())
                .collect(Collectors.toList());
    }

    public void end(Dot1xSession session, Actor actor, String why, long now) {
        sessions.end(session, actor, why);
        supplicantOf(session).ifPresent(supplicant -> supplicant.hold(now));
    }

    public void reauthenticate(Dot1xSession session, Actor actor, long now) {
        Supplicant supplicant = supplicantOf(session)
                .orElseThrow(
                        () -> ApiException.conflict("id: only its access point can ask this device to sign in again"));
        sessions.put(
                session.toBuilder().nextCheck(Math.min(session.nextCheck, now)).build());
        sessions.record("dot1x-reauthentication", session, actor, "is to be checked again");
        supplicant.restart(now);
    }

    Optional<Supplicant> supplicantOf(Dot1xSession session) {
        return session.binding.map(supplicants::get);
    }

    private void forget(String binding, String why) {
        Optional.ofNullable(supplicants.remove(binding)).ifPresent(supplicant -> supplicant.rest(Long.MAX_VALUE));
        sessions.atPort(binding).ifPresent(session -> sessions.end(session, Actor.SYSTEM, why));
    }
}
