package org.bulkhead.isolation.portal.access;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.DeviceOwner;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.api.LoginMethod;
import org.bulkhead.isolation.portal.user.DeviceUsers;
import org.bulkhead.isolation.portal.user.Login;
import org.bulkhead.isolation.portal.user.LoginStore;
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
    private final DeviceUsers deviceUsers;
    private final LoginStore logins;
    private final SecondFactors secondFactors;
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
        return open(user, device, peer, browser, "password", new Proof(now, false), now);
    }

    /** For the user whom 802.1X or a guest's pass has put on the device. Returns the new session's cookie. */
    public String signInAsDeviceUser(IpAddress peer, String browser, long now) {
        Binding device = deviceAt(peer);
        Login login = deviceLogin(device, now).orElseThrow(Authenticator::signedOut);
        PortalUser user = deviceUsers.on(login.user, device.id, now).orElseThrow(Authenticator::signedOut);
        return open(user, device, peer, browser, login.method.toString(), Proof.NONE, now);
    }

    public Optional<Login> deviceLogin(Binding device, long now) {
        return logins.on(device.id, now)
                .filter(login -> login.method != LoginMethod.SSO && !login.user.startsWith(PortalUser.DEVICE))
                .max(Comparator.comparingLong(login -> login.since));
    }

    /** A signed-in user shows their password again and, if there is a code, their second factor. */
    public void confirm(SignedInUser caller, String password, Optional<String> code, long now) {
        if (!confirms(caller, password, now)) {
            throw ApiException.forbidden("The password is wrong.");
        }
        if (code.isPresent() && !secondFactors.accepts(caller, code.get(), now)) {
            alert("sign-in-failed", caller.user.name, caller.address, "wrong or used code of a second factor");
            throw ApiException.forbidden("The code is wrong, or has been used. Wait for the next one.");
        }
        sessions.confirm(caller.session, new Proof(now, code.isPresent()));
        audit.record(AuditEvent.change("confirmation", caller.actor(), caller.user.name + " confirmed who they are")
                .with("secondFactor", code.isPresent()));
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
        if (!deviceUsers.isAnswered(session.user, session.binding)) {
            users.refresh(session.user);
        }
        Optional<PortalUser> user = deviceUsers.on(session.user, session.binding, now);
        sessions.touch(session, now);
        return new SignedInUser(
                user.orElseThrow(Authenticator::signedOut),
                session,
                peer,
                users.mustChangePassword(session.user)
                        && (session.authenticated > 0
                                || logins.of(session.user, session.binding).isEmpty()));
    }

    /** The same caller, who has just shown their password. */
    public SignedInUser again(SignedInUser caller) {
        return new SignedInUser(
                caller.user,
                sessions.current(caller.session).orElseThrow(Authenticator::signedOut),
                caller.address,
                users.mustChangePassword(caller.user.name));
    }

    public void countChange(PortalUser user, long now) {
        changes.take(user.name, now, "That is too many changes in a short time.");
    }

    /** Lets everybody try again at once. */
    public void unlock(Actor actor) {
        Stream.of(devices, names, changes, secondFactors.attempts).forEach(KeyedRateLimiter::clear);
        audit.record(AuditEvent.change("portal-unlock", actor, "cleared the portal's throttles"));
    }

    static ApiException signedOut() {
        return ApiException.unauthenticated("You are not signed in.");
    }

    /** Returns the new session's cookie. */
    String open(PortalUser user, Binding device, IpAddress peer, String browser, String method, Proof proof, long now) {
        countChange(user, now);
        isolation.setOwner(
                device.id,
                new DeviceOwner(
                        user.name, deviceUsers.on(user.name, device.id, now).orElse(user).groups));
        String cookie = sessions.open(user.name, device.id, browser, proof, now);
        audit.record(AuditEvent.change("sign-in", new Actor(user.name, peer.toString()), user.name + " signed in")
                .with("binding", device.id)
                .with("method", method));
        return cookie;
    }

    /** Counts as a failed sign-in from the device unless it returns. */
    <T> T attempt(Binding device, IpAddress peer, long now, Supplier<T> signIn) {
        devices.take(device.id, now, "Too many failed sign-ins from this device.");
        try {
            T result = signIn.get();
            devices.refund(device.id);
            return result;
        } catch (ApiException refusal) {
            alert("sign-in-failed", "unknown", peer, refusal.getMessage());
            throw refusal;
        }
    }

    /** For what a device can ask for before anybody has signed in. */
    void countChange(Binding device, long now) {
        changes.take(PortalUser.DEVICE + device.id, now, "That is too many attempts in a short time.");
    }

    public Binding deviceAt(IpAddress peer) {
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
