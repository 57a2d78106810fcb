package org.bulkhead.isolation.portal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableMap;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Binding;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.api.Quarantine;
import org.bulkhead.isolation.api.policy.QuarantineTerms;
import org.bulkhead.isolation.portal.access.AccessRequestService;
import org.bulkhead.isolation.portal.access.Authenticator;
import org.bulkhead.isolation.portal.access.FavouriteStore;
import org.bulkhead.isolation.portal.access.Guests;
import org.bulkhead.isolation.portal.access.SessionStore;
import org.bulkhead.isolation.portal.access.SignedInUser;
import org.bulkhead.isolation.portal.admin.DefaultAccountService;
import org.bulkhead.isolation.portal.admin.PortalSettings;
import org.bulkhead.isolation.portal.user.Passwords;
import org.bulkhead.northbound.api.UntrimmedString;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;

/** The routes under /api/, which the pages call. Each change answers with the new overview. */
@RequiredArgsConstructor
public final class UserApi implements PortalBackend {
    /** The status by which the pages know that the device is in quarantine. */
    private static final int LOCKED = 423;

    static final class PasswordChange {
        @UntrimmedString
        @JsonProperty(required = true)
        String current;

        @UntrimmedString
        @JsonProperty(required = true)
        String password;
    }

    private interface Action {
        void run(SignedInUser caller, UserInput body, long now);
    }

    private final IsolationService isolation;
    private final Authenticator authenticator;
    private final SignInRoutes signIns;
    private final AccessRequestService access;
    private final DefaultAccountService accounts;
    private final FavouriteStore favourites;
    private final Guests guests;
    private final UserOverview overview;
    private final LongSupplier clock;
    private final Map<String, Action> actions = ImmutableMap.<String, Action>builder()
            .put("enable", this::enable)
            .put("enable-bundle", this::enableBundle)
            .put("favourite", this::favourite)
            .put("disable", this::disable)
            .put("request", this::request)
            .put("withdraw", this::withdraw)
            .put("decide", this::decide)
            .put("decide-guest", this::decideGuest)
            .put("confirm", this::confirm)
            .put("sign-out-device", this::signOutDevice)
            .put("password", this::changePassword)
            .build();

    @Override
    public Optional<URI> url() {
        return PortalSettings.url(isolation.policy());
    }

    @Override
    public void answer(ApiCall call, boolean post, String route, String portalUrl) {
        Optional<Binding> device = isolation.holderOf(call.peer());
        Optional<Quarantine> quarantine = device.flatMap(own -> isolation.quarantines().stream()
                .filter(held -> held.mac.equals(own.station.mac))
                .findAny());
        if (!post && route.equals("captive")) {
            captive(call, device.filter(any -> quarantine.isEmpty()), portalUrl);
        } else if (quarantine.isPresent()) {
            String contact = QuarantineTerms.of(isolation.policy()).contact;
            throw ApiException.of(
                    LOCKED,
                    "The network team has cut this device off from the network. "
                            + quarantine
                                    .filter(held -> held.reasonShown)
                                    .map(held -> held.reason + " ")
                                    .orElse("") + "Ask "
                            + (contact.isEmpty() ? "them" : contact) + " what to do, and name the device as "
                            + device.get().station.macText() + ".");
        } else if (post) {
            post(call, route, portalUrl);
        } else if (route.equals("options")) {
            call.send(signIns.options(call.peer()));
        } else {
            state(call);
        }
    }

    private void state(ApiCall call) {
        sendState(call, call.cookie());
    }

    private void post(ApiCall call, String route, String portalUrl) {
        // A form of another site can post, but not as JSON, and a browser says where a post comes from.
        boolean foreign = call.header("Origin")
                .filter(origin -> !origin.equalsIgnoreCase(
                        "https://" + call.header("Host").orElse("")))
                .isPresent();
        if (foreign
                || call.header("Content-Type")
                        .filter(type -> type.startsWith("application/json"))
                        .isEmpty()) {
            throw ApiException.forbidden("Only the portal's own pages may send this, as application/json.");
        }
        if (SignInRoutes.WAYS.contains(route)) {
            call.withBody(body -> onSignedIn(call, signIns.signIn(route, call, body)));
        } else if (route.equals("begin-sso")) {
            call.withBody(body -> call.send(signIns.beginSso(call.peer(), body, portalUrl)));
        } else if (route.equals("sign-out")) {
            call.withBody(body -> {
                Object reply = signIns.signOut(verifiedCaller(call), portalUrl);
                call.setCookie("");
                call.send(reply);
            });
        } else if (route.equals("second-factor")) {
            call.withBody(body -> call.send(signIns.offerSecondFactor(actingCaller(call, route))));
        } else if (actions.containsKey(route)) {
            call.withBody(body -> {
                actions.get(route).run(actingCaller(call, route), body, clock.getAsLong());
                state(call);
            });
        } else {
            throw ApiException.notFound("There is no such page.");
        }
    }

    private SignedInUser actingCaller(ApiCall call, String route) {
        SignedInUser caller = verifiedCaller(call);
        if (caller.mustChangePassword && !route.equals("password")) {
            throw ApiException.forbidden("Choose a password of your own first.");
        }
        authenticator.countChange(caller.user, clock.getAsLong());
        return caller;
    }

    /** RFC 8908. A device is captive for as long as it has no grant. */
    private void captive(ApiCall call, Optional<Binding> own, String portalUrl) {
        long now = clock.getAsLong();
        Optional<Grant> last = own.stream()
                .flatMap(device -> isolation.grantsOf(device.id).stream())
                .filter(grant -> grant.expires > now)
                .max(Comparator.comparingLong(grant -> grant.expires));
        ObjectNode json = Json.object().put("captive", last.isEmpty()).put("user-portal-url", portalUrl);
        last.ifPresent(grant -> json.put("seconds-remaining", (grant.expires - now) / 1000)
                .put("can-extend-session", grant.user.isPresent()));
        call.send(200, "application/captive+json", json.toString().getBytes(UTF_8));
    }

    private SignedInUser verifiedCaller(ApiCall call) {
        SignedInUser caller = authenticator.admit(call.peer(), call.cookie(), clock.getAsLong());
        byte[] token = call.header("X-CSRF-Token").orElse("").getBytes(UTF_8);
        if (!MessageDigest.isEqual(token, SessionStore.csrfToken(call.cookie()).getBytes(UTF_8))) {
            throw ApiException.forbidden("The page is out of date (its X-CSRF-Token is wrong). Reload it.");
        }
        return caller;
    }

    private void sendState(ApiCall call, String cookie) {
        long now = clock.getAsLong();
        SignedInUser caller = authenticator.admit(call.peer(), cookie, now);
        call.send(overview.of(caller, SessionStore.csrfToken(cookie), now));
    }

    private void onSignedIn(ApiCall call, String cookie) {
        call.setCookie(cookie);
        SignedInUser caller = authenticator.admit(call.peer(), cookie, clock.getAsLong());
        if (!caller.mustChangePassword) {
            access.enableStanding(caller, clock.getAsLong());
        }
        sendState(call, cookie);
    }

    private void confirm(SignedInUser caller, UserInput body, long now) {
        signIns.confirm(caller, body, now);
        SignedInUser confirmed = authenticator.again(caller);
        if (!confirmed.mustChangePassword) {
            access.enableStanding(confirmed, now);
        }
    }

    private void decideGuest(SignedInUser caller, UserInput body, long now) {
        body.withFields("guest", "approve", "seconds");
        guests.decide(caller, body.field("guest").text(), body.field("approve").bool(), body.field("seconds"), now);
    }

    private void enable(SignedInUser caller, UserInput body, long now) {
        body.withFields("service", "seconds");
        access.enable(caller, body.field("service").text(), body.field("seconds"), now);
    }

    private void enableBundle(SignedInUser caller, UserInput body, long now) {
        body.withFields("bundle", "seconds");
        access.enableBundle(caller, body.field("bundle").text(), body.field("seconds"), now);
    }

    private void favourite(SignedInUser caller, UserInput body, long now) {
        body.withFields("service", "favourite");
        favourites.mark(
                caller.user,
                body.field("service").text(),
                body.field("favourite").bool(),
                isolation.policy());
    }

    private void disable(SignedInUser caller, UserInput body, long now) {
        access.disable(caller, body.withFields("grant").field("grant").text());
    }

    private void request(SignedInUser caller, UserInput body, long now) {
        body.withFields("service", "seconds", "reason");
        access.request(caller, body.field("service").text(), body.field("seconds"), body.field("reason"), now);
    }

    private void withdraw(SignedInUser caller, UserInput body, long now) {
        access.withdraw(caller, body.withFields("request").field("request").text(), now);
    }

    private void decide(SignedInUser caller, UserInput body, long now) {
        body.withFields("request", "approve", "comment");
        access.decide(
                caller, body.field("request").text(), body.field("approve").bool(), body.field("comment"), now);
    }

    private void signOutDevice(SignedInUser caller, UserInput body, long now) {
        String device = body.withFields("device").field("device").text();
        if (!access.signOut(caller.user.name, device::equals, caller.actor(), now)) {
            throw ApiException.notFound("You are not signed in on that device.");
        }
    }

    private void changePassword(SignedInUser caller, UserInput body, long now) {
        PasswordChange change = body.as(PasswordChange.class);
        if (!authenticator.confirms(caller, change.current, now)) {
            throw ApiException.forbidden("The current password is wrong.");
        }
        if (caller.mustChangePassword && Passwords.areSame(change.current, change.password)) {
            throw ApiException.invalid("password", "it must differ from the one-time password");
        }
        accounts.changePassword(caller, change.password);
        if (caller.mustChangePassword) {
            access.enableStanding(caller, now);
        }
    }
}
