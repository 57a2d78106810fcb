package org.bulkhead.isolation.dot1x.session;

import static org.bulkhead.isolation.dot1x.radius.RadiusAttribute.ACCT_SESSION_ID;
import static org.bulkhead.isolation.dot1x.radius.RadiusAttribute.CALLING_STATION_ID;
import static org.bulkhead.isolation.dot1x.radius.RadiusAttribute.USER_NAME;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.dot1x.api.Dot1xSession;
import org.bulkhead.isolation.dot1x.api.Dot1xSettings;
import org.bulkhead.isolation.dot1x.radius.RadiusAttribute;
import org.bulkhead.isolation.dot1x.radius.RadiusPacket;
import org.bulkhead.isolation.dot1x.radius.RadiusResponder;
import org.bulkhead.northbound.api.Actor;
import org.onlab.packet.IpAddress;

/** Carries out a server's Disconnect and CoA requests (RFC 5176). */
@RequiredArgsConstructor
final class DynamicAuthorization implements RadiusResponder.Handler {
    private static final int MISSING_ATTRIBUTE = 402;
    private static final int NAS_MISMATCH = 403;
    private static final int UNSUPPORTED_SERVICE = 405;
    private static final int NO_SUCH_SESSION = 503;

    private final Dot1xSettings settings;
    private final RadiusSessions sessions;
    private final Dot1xEngine engine;

    @Override
    public RadiusPacket handle(RadiusPacket request, IpAddress sender, long now) {
        if (Stream.of(USER_NAME, CALLING_STATION_ID, ACCT_SESSION_ID)
                .allMatch(type -> request.all(type).isEmpty())) {
            return refusal(request, MISSING_ATTRIBUTE);
        }
        if (!request.texts(RadiusAttribute.NAS_IDENTIFIER).allMatch(settings.nasIdentifier::equals)) {
            return refusal(request, NAS_MISMATCH);
        }
        List<Dot1xSession> named = sessions.matching(session -> names(request, session));
        if (named.isEmpty()) {
            return refusal(request, NO_SUCH_SESSION);
        }
        Actor actor = new Actor("radius", sender.toString());
        Authorization change = new Authorization(request);
        if (request.code() == RadiusPacket.DISCONNECT_REQUEST) {
            named.forEach(session -> engine.end(session, actor, "the RADIUS server disconnected it", now));
        } else if (!change.groups().isEmpty() || change.hasTimeout()) {
            named.forEach(session -> change(session, change, actor, now));
        } else if (named.stream().allMatch(session -> session.binding.isPresent())) {
            named.forEach(session -> engine.reauthenticate(session, actor, now));
        } else {
            return refusal(request, UNSUPPORTED_SERVICE);
        }
        return new RadiusPacket(request.code() + 1, request.identifier());
    }

    private void change(Dot1xSession session, Authorization change, Actor actor, long now) {
        Dot1xSession.Dot1xSessionBuilder next =
                session.toBuilder().groups(change.groups().isEmpty() ? session.groups : change.groups());
        Dot1xSession changed = (change.hasTimeout() ? change.withTimeout(next, session.nextCheck, now) : next).build();
        sessions.put(changed);
        sessions.record(
                "dot1x-change", changed, actor, "was changed by the RADIUS server; its groups are " + changed.groups);
        if (changed.nextCheck != session.nextCheck) {
            engine.supplicantOf(changed).ifPresent(supplicant -> supplicant.rest(changed.nextCheck));
        }
    }

    private static boolean names(RadiusPacket request, Dot1xSession session) {
        return request.texts(USER_NAME).allMatch(session.user::equalsIgnoreCase)
                && request.texts(CALLING_STATION_ID)
                        .allMatch(text -> Authorization.mac(text).equals(Optional.of(session.mac)))
                && request.texts(ACCT_SESSION_ID)
                        .allMatch(id -> id.equals(session.id) || session.accountingId.equals(Optional.of(id)));
    }

    /** A request's code is followed by that of its ACK, and then by that of its NAK. */
    private static RadiusPacket refusal(RadiusPacket request, int cause) {
        return new RadiusPacket(request.code() + 2, request.identifier()).add(RadiusAttribute.ERROR_CAUSE, cause);
    }
}
