package org.bulkhead.isolation.portal.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bulkhead.isolation.portal.access.AccessRequest;
import org.bulkhead.isolation.portal.access.PortalSession;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.SafeText;

/** What an operator can do with the portal, for REST and the shell alike. */
public final class DefaultPortalService {
    public final DefaultAccountService accounts;
    public final PortalSettings settings;

    private final PortalAssembly portal;
    private final PortalServerControl listener;
    private final Supplier<JsonNode> properties;
    private final LongSupplier clock;

    public DefaultPortalService(PortalAssembly portal, PortalServerControl listener, Supplier<JsonNode> properties, LongSupplier clock) {
        this.accounts = portal.accountAdmin;
        this.settings = portal.settings;
        this.portal = portal;
        this.listener = listener;
        this.properties = properties;
        this.clock = clock;
    }

    public ObjectNode status() {
        List<String> warnings = new ArrayList<>(listener.failures());
        if (portal.url().isEmpty()) {
            warnings.add("the policy has no https URL in its field portal, so new devices are not sent here");
        }
        if (portal.accounts.size() == 0
                && !settings.directory().get("configured").asBoolean()) {
            warnings.add("nobody can sign in: add accounts or a directory");
        }
        warnings.addAll(settings.warnings(portal.host(), clock.getAsLong()));
        ObjectNode status =
                Json.object().put("url", portal.url().map(URI::toString).orElse(null));
        listener.ports().forEach(status.putObject("ports")::put);
        status.set("settings", properties.get());
        return status.put("accounts", portal.accounts.size())
                .put("sessions", portal.sessions.all().count())
                .put(
                        "pendingRequests",
                        portal.requests.matching(AccessRequest::isPending).size())
                .set("warnings", Json.strings(warnings));
    }

    /** A user as the portal sees them now, from whichever directory. */
    public ObjectNode user(String name) {
        PortalUser user = PortalUser.canonical(name)
                .flatMap(portal.users::lookUp)
                .orElseThrow(() -> Problem.notFound("name: no user " + SafeText.quoted(name) + " can sign in"));
        return user.toJson().put("source", portal.users.isLocal(user.name) ? "local" : "directory");
    }

    public ObjectNode sessions(Map<String, String> query) {
        Stream<PortalSession> newestFirst =
                portal.sessions.all().sorted(Comparator.comparingLong(session -> -session.created));
        return new ListQuery(query, List.of("user", "binding")).page("sessions", newestFirst.map(PortalSession::toJson));
    }

    public ObjectNode signOut(String name, Actor actor) {
        String user = PortalUser.name(Input.named("name", name));
        return Json.object()
                .put("name", user)
                .put("wasSignedIn", portal.access.signOut(user, any -> true, actor, clock.getAsLong()));
    }

    public void unlock(Actor actor) {
        portal.authenticator.unlock(actor);
    }

    public ObjectNode requests(Map<String, String> query) {
        return new ListQuery(query, List.of("user", "service", "state"))
                .page("requests", portal.requests.matching(any -> true).stream().map(AccessRequest::toJson));
    }

    public ObjectNode decline(String id, Input comment, Actor actor) {
        return portal.access.decline(id, comment, actor, clock.getAsLong()).toJson();
    }

    public ObjectNode setDirectory(Optional<JsonNode> json, Actor actor) {
        settings.setDirectory(json, actor);
        portal.users.recheck(portal.access.activeUsers(), clock.getAsLong());
        portal.access.review(clock.getAsLong());
        return settings.directory();
    }

    public ObjectNode setCertificate(Optional<JsonNode> json, Actor actor) {
        settings.setCertificate(json, actor, clock.getAsLong());
        presentCertificate();
        return settings.certificate();
    }

    public ObjectNode setWebhook(Optional<JsonNode> json, Actor actor) {
        settings.setWebhook(json, actor);
        return settings.webhook();
    }

    /** Has the server present the certificate that is due now. */
    public synchronized void presentCertificate() {
        listener.present(settings.certificateFor(portal.host().orElse("localhost"), clock.getAsLong()));
    }
}
