package org.bulkhead.isolation.portal.access;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.user.Passwords;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.runtime.api.ApiException;
import org.onlab.packet.IpAddress;

/** Signs users in, and recognises them afterwards. */
@RequiredArgsConstructor
public final class Authenticator {
    static final int FAILURES_PER_DEVICE = 5;
    static final int FAILURES_PER_NAME = 20;

    private final IsolationService isolation;
    private final UserLookup users;
    private final SessionStore sessions;
    private final AuditLog audit;
    private final KeyedRateLimiter devices = new KeyedRateLimiter(FAILURES_PER_DEVICE, 30_000);
    private final KeyedRateLimiter names = new KeyedRateLimiter(FAILURES_PER_NAME, 60_000);
    /** The audit log never merges changes, so a script must not make them without end. */
    private final KeyedRateLimiter changes = new KeyedRateLimiter(60, 2_000);
    /** Where a user has signed in before, so that guesses from elsewhere do not lock them out there. */
    private final Cache<List<String>, Boolean> knownDevices =
            CacheBuilder.newBuilder().maximumSize(100_000).build();

    /** Returns the new session's cookie. */
    public String signIn(IpAddress peer, String typedName, String password, String browser, long now) {
        Binding device = deviceAt(peer);
        PortalUser user = authenticate(device, peer, typedName, password, now)
                .orElseThrow(() -> ApiException.unauthenticated("The user name or the password is wrong."));
        countChange(user, now);
        isolation.setOwner(device.id, new DeviceOwner(user.name, user.groups));
        String cookie = sessions.open(user.name, device.id, browser, now);
        audit.record(AuditEvent.change("sign-in", new Actor(user.name, peer.toString()), user.name + " signed in")
                .with("binding", device.id));
        return cookie;
    }

    /** Whether a signed-in user knows their password. Guesses count as they do at sign-in. */
    public boolean confirms(SignedInUser caller, String password, long now) {
        return authenticate(deviceAt(caller.address), caller.address, caller.user.name, password, now)
                .isPresent();
    }

    public SignedInUser admit(IpAddress peer, String cookie, long now) {
        PortalSession session = sessions.find(cookie, now).orElseThrow(Authenticator::signedOut);
        if (!deviceAt(peer).id.equals(session.binding)) {
            alert("session-misuse", session.user, peer, "a session's cookie came from another device than its own");
            throw signedOut();
        }
        Optional<PortalUser> user =
                users.isAnswered(session.user) ? users.known(session.user) : users.refresh(session.user);
        sessions.touch(session, now);
        return new SignedInUser(
                user.orElseThrow(Authenticator::signedOut), session, peer, users.mustChangePassword(session.user));
    }

    public void countChange(PortalUser user, long now) {
        changes.take(user.name, now, "That is too many changes in a short time.");
    }

    /** Lets everybody try again at once. */
    public void unlock(Actor actor) {
        Stream.of(devices, names, changes).forEach(KeyedRateLimiter::clear);
        audit.record(AuditEvent.change("portal-unlock", actor, "cleared the portal's throttles"));
    }

    static ApiException signedOut() {
        return ApiException.unauthenticated("You are not signed in.");
    }

    private Binding deviceAt(IpAddress peer) {
        return isolation
                .holderOf(peer)
                .orElseThrow(() -> ApiException.forbidden("The network does not know the device at " + peer
                        + ". Connect directly, not through a proxy, VPN or router."));
    }

    private Optional<PortalUser> authenticate(
            Binding device, IpAddress peer, String typedName, String password, long now) {
        Optional<String> name = PortalUser.canonical(typedName);
        Optional<String> countedName = name.filter(each -> knownDevices.getIfPresent(List.of(each, device.id)) == null);
        // Tokens are taken first, so that concurrent guesses are counted too.
        devices.take(device.id, now, "Too many failed sign-ins from this device.");
        countedName.ifPresent(each -> names.take(each, now, "Too many failed sign-ins with this name."));
        Optional<PortalUser> user = name.filter(any -> password.length() <= Passwords.MAX_LENGTH)
                .flatMap(each -> users.authenticate(each, password));
        if (user.isEmpty()) {
            // What is not a known name may be a password in the wrong field.
            String logged = name.filter(
                            each -> users.isLocal(each) || users.known(each).isPresent())
                    .orElse("unknown");
            alert("sign-in-failed", logged, peer, "wrong user name or password");
        } else {
            devices.refund(device.id);
            countedName.ifPresent(names::refund);
            knownDevices.put(List.of(name.get(), device.id), true);
        }
        return user;
    }

    private void alert(String type, String user, IpAddress peer, String message) {
        audit.record(new AuditEvent(AuditEvent.Stream.ALERTS, type, new Actor(user, peer.toString()), message));
    }
}
