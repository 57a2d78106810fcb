package org.bulkhead.isolation.dot1x.session;

import java.util.Optional;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.dot1x.api.Dot1xSession;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings;
import org.bulkhead.isolation.dot1x.radius.RadiusAttribute;
import org.bulkhead.isolation.dot1x.radius.RadiusPacket;
import org.bulkhead.isolation.dot1x.radius.RadiusResponder;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.runtime.api.SafeText;
import org.onlab.packet.IpAddress;
import org.onlab.packet.MacAddress;

/** Learns from access points' accounting who has signed in there. */
@RequiredArgsConstructor
final class AccountingReceiver implements RadiusResponder.Handler {
    private static final int START = 1;
    private static final int STOP = 2;
    private static final int INTERIM_UPDATE = 3;
    private static final int ACCOUNTING_ON = 7;
    private static final int ACCOUNTING_OFF = 8;

    /** A device that roams stops at one access point before it starts at the next. */
    private static final long ROAM_MILLIS = 5_000;

    /** In case the Stop is lost. */
    private static final long UNHEARD_MILLIS = 86_400_000;

    private final Dot1xSettings settings;
    private final RadiusSessions sessions;

    @Override
    public RadiusPacket handle(RadiusPacket request, IpAddress sender, long now) {
        int status = request.number(RadiusAttribute.ACCT_STATUS_TYPE).orElse(0L).intValue();
        Authorization said = new Authorization(request);
        Optional<String> id = request.text(RadiusAttribute.ACCT_SESSION_ID).map(SafeText::printable);
        Optional<Dot1xSession> present = said.callingStation().flatMap(sessions::atAccessPoint);
        Optional<Dot1xSession> own = present.filter(
                session -> session.accountingId.equals(id) && session.accessPoint.equals(Optional.of(sender)));
        if (status == ACCOUNTING_ON || status == ACCOUNTING_OFF) {
            sessions.matching(session -> session.accessPoint.equals(Optional.of(sender)))
                    .forEach(session -> stop(session, now));
        } else if (status == STOP) {
            own.ifPresent(session -> stop(session, now));
        } else if (status == INTERIM_UPDATE && own.isPresent()) {
            own.filter(session -> session.until > now + ROAM_MILLIS)
                    .ifPresent(session -> sessions.put(
                            session.toBuilder().until(now + UNHEARD_MILLIS).build()));
        } else if (status == START || status == INTERIM_UPDATE && present.isEmpty()) {
            said.callingStation().ifPresent(mac -> start(said, mac, sender, id, now));
        }
        return new RadiusPacket(RadiusPacket.ACCOUNTING_RESPONSE, request.identifier());
    }

    private void start(Authorization said, MacAddress mac, IpAddress sender, Optional<String> id, long now) {
        Optional<String> user = said.user(settings.trustUserName, Optional.empty());
        Optional<Dot1xSession> present = sessions.atAccessPoint(mac);
        if (user.isEmpty()) {
            sessions.alert(mac, sender, Authorization.NO_NAME);
            present.ifPresent(session -> sessions.end(session, Actor.SYSTEM, "somebody else signed in on the device"));
            return;
        }
        boolean byMac = user.flatMap(Authorization::mac).equals(Optional.of(mac));
        sessions.put(present.filter(session -> session.user.equals(user.get()))
                .map(Dot1xSession::toBuilder)
                .orElseGet(() -> Dot1xSession.builder()
                        .id(RadiusSessions.newId())
                        .method(byMac ? LoginMethod.MAC : LoginMethod.ACCOUNTING)
                        .user(user.get())
                        .mac(mac)
                        .since(now))
                .groups(said.groups())
                .accessPoint(Optional.of(sender))
                .accountingId(id)
                .until(now + UNHEARD_MILLIS)
                .build());
    }

    private void stop(Dot1xSession session, long now) {
        sessions.put(session.toBuilder()
                .until(Math.min(session.until, now + ROAM_MILLIS))
                .build());
    }
}
