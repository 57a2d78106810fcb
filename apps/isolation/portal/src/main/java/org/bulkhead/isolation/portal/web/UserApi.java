package org.bulkhead.isolation.portal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.isolation.portal.access.Sessions;
import org.bulkhead.isolation.portal.access.Visitor;
import org.bulkhead.isolation.portal.admin.Portal;
import org.bulkhead.isolation.portal.store.Verbatim;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;

/** The routes under /api/, which the pages call. Each change answers with the new overview. */
@RequiredArgsConstructor
final class UserApi implements Backend {
    private interface Action {
        void run(Visitor visitor, JsonNode body, long now);
    }

    private final Portal portal;
    private final LongSupplier clock;
    private final Map<String, Action> actions = Map.of(
            "enable", this::enable,
            "disable", this::disable,
            "request", this::request,
            "withdraw", this::withdraw,
            "decide", this::decide,
            "sign-out-device", this::signOutDevice,
            "password", this::changePassword);

    @Override
    public Optional<URI> url() {
        return portal.url();
    }

    @Override
    public void answer(Call call, boolean post, String route, String portalUrl) {
        if (post) {
            post(call, route);
        } else if (route.equals("captive")) {
            captive(call, portalUrl);
        } else {
            state(call);
        }
    }

    private void state(Call call) {
        sendState(call, call.cookie());
    }

    private void post(Call call, String route) {
        // A form of another site can post, but not as JSON, and a browser says where a post comes from.
        boolean foreign = call.header("Origin")
                .filter(origin -> !origin.equalsIgnoreCase(
                        "https://" + call.header("Host").orElse("")))
                .isPresent();
        if (foreign
                || call.header("Content-Type")
                        .filter(type -> type.startsWith("application/json"))
                        .isEmpty()) {
            throw Problem.forbidden("Only the portal's own pages may send this, as application/json.");
        }
        if (route.equals("sign-in")) {
            call.withBody(body -> signIn(call, body));
        } else if (route.equals("sign-out")) {
            call.withBody(body -> signOut(call));
        } else if (actions.containsKey(route)) {
            call.withBody(body -> {
                Visitor visitor = author(call);
                portal.gate.countChange(visitor.user, clock.getAsLong());
                actions.get(route).run(visitor, body, clock.getAsLong());
                state(call);
            });
        } else {
            throw Problem.notFound("There is no such page.");
        }
    }

    /** RFC 8908. A device is captive for as long as it has no grant. */
    private void captive(Call call, String portalUrl) {
        long now = clock.getAsLong();
        Optional<Grant> last = portal.isolation.holderOf(call.peer()).stream()
                .flatMap(device -> portal.isolation.grantsOf(device.id).stream())
                .filter(grant -> grant.expires > now)
                .max(Comparator.comparingLong(grant -> grant.expires));
        ObjectNode json = Json.object().put("captive", last.isEmpty()).put("user-portal-url", portalUrl);
        last.ifPresent(grant -> json.put("seconds-remaining", (grant.expires - now) / 1000)
                .put("can-extend-session", grant.user.isPresent()));
        call.send(200, "application/captive+json", json.toString().getBytes(UTF_8));
    }

    private Visitor author(Call call) {
        Visitor visitor = portal.gate.admit(call.peer(), call.cookie(), clock.getAsLong());
        byte[] token = call.header("X-CSRF-Token").orElse("").getBytes(UTF_8);
        if (!MessageDigest.isEqual(token, Sessions.csrfToken(call.cookie()).getBytes(UTF_8))) {
            throw Problem.forbidden("The page is out of date (its X-CSRF-Token is wrong). Reload it.");
        }
        return visitor;
    }

    private void sendState(Call call, String cookie) {
        long now = clock.getAsLong();
        Visitor visitor = portal.gate.admit(call.peer(), cookie, now);
        call.send(new Overview(portal, visitor).toJson(now).put("csrf", Sessions.csrfToken(cookie)));
    }

    private void signIn(Call call, JsonNode body) {
        String name =
                Input.of(body).withFields("name", "password").field("name").text();
        String browser = Browsers.describe(call.header("User-Agent").orElse(""));
        String cookie =
                portal.gate.signIn(call.peer(), name, Verbatim.required(body, "password"), browser, clock.getAsLong());
        call.setCookie(cookie);
        sendState(call, cookie);
    }

    private void signOut(Call call) {
        Visitor visitor = author(call);
        portal.desk.signOut(visitor.user.name, visitor.session.binding::equals, visitor.actor(), clock.getAsLong());
        call.setCookie("");
        call.send(Json.object());
    }

    private void enable(Visitor visitor, JsonNode body, long now) {
        Input input = Input.of(body).withFields("service", "seconds");
        portal.desk.enable(visitor, input.field("service").text(), input.field("seconds"), now);
    }

    private void disable(Visitor visitor, JsonNode body, long now) {
        portal.desk.disable(
                visitor, Input.of(body).withFields("grant").field("grant").text());
    }

    private void request(Visitor visitor, JsonNode body, long now) {
        Input input = Input.of(body).withFields("service", "seconds", "reason");
        portal.desk.request(visitor, input.field("service").text(), input.field("seconds"), input.field("reason"), now);
    }

    private void withdraw(Visitor visitor, JsonNode body, long now) {
        portal.desk.withdraw(
                visitor, Input.of(body).withFields("request").field("request").text(), now);
    }

    private void decide(Visitor visitor, JsonNode body, long now) {
        Input input = Input.of(body).withFields("request", "approve", "comment");
        portal.desk.decide(
                visitor, input.field("request").text(), input.field("approve").bool(), input.field("comment"), now);
    }

    private void signOutDevice(Visitor visitor, JsonNode body, long now) {
        String device = Input.of(body).withFields("device").field("device").text();
        if (!portal.desk.signOut(visitor.user.name, device::equals, visitor.actor(), now)) {
            throw Problem.notFound("You are not signed in on that device.");
        }
    }

    private void changePassword(Visitor visitor, JsonNode body, long now) {
        Input.of(body).withFields("current", "password");
        if (!portal.gate.confirms(visitor, Verbatim.required(body, "current"), now)) {
            throw Problem.forbidden("The current password is wrong.");
        }
        portal.accountAdmin.changePassword(visitor, Verbatim.required(body, "password"));
    }
}
