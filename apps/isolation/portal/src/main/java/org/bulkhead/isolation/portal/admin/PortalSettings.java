package org.bulkhead.isolation.portal.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bulkhead.isolation.portal.access.AccessRequest;
import org.bulkhead.isolation.portal.ldap.LdapDirectory;
import org.bulkhead.isolation.portal.ldap.LdapSettings;
import org.bulkhead.isolation.portal.store.CachedRecords;
import org.bulkhead.isolation.portal.tls.ServerCertificate;
import org.bulkhead.isolation.portal.user.UserDirectory;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.WebhookSender;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Problem;
import org.bulkhead.runtime.api.RecordStore;

/**
 * The directory, the certificate and the webhook. Each has a secret, so they are kept in storage and not in ONOS's
 * configuration, which any viewer can read.
 */
public final class PortalSettings implements AutoCloseable {
    private static final String DIRECTORY = "directory";
    private static final String CERTIFICATE = "certificate";
    private static final String GENERATED = "generated-certificate";
    private static final String WEBHOOK = "webhook";

    private final CachedRecords<JsonNode> records;
    private final UserLookup users;
    private final AuditLog audit;
    private volatile Optional<LdapDirectory> directory = Optional.empty();
    private volatile Optional<WebhookSender> webhook;
    private volatile Optional<ServerCertificate> supplied;
    private volatile Optional<ServerCertificate> generated;

    public PortalSettings(RecordStore store, UserLookup users, AuditLog audit) {
        this.records = new CachedRecords<>(store, json -> json, json -> json);
        this.users = users;
        this.audit = audit;
        use(records.find(DIRECTORY).map(LdapSettings::new).map(LdapDirectory::new));
        webhook = records.find(WEBHOOK).map(WebhookSender::new);
        supplied = records.find(CERTIFICATE).map(ServerCertificate::read);
        generated = records.find(GENERATED).map(ServerCertificate::read);
    }

    public ObjectNode directory() {
        return described(directory.map(each -> each.settings.toJson()));
    }

    /** Takes settings only once they have been seen to work. */
    void setDirectory(Optional<JsonNode> json, Actor actor) {
        Optional<LdapDirectory> next = json.map(LdapSettings::new).map(LdapDirectory::new);
        try {
            next.ifPresent(LdapDirectory::verify);
        } catch (Problem refusal) {
            next.ifPresent(LdapDirectory::close);
            throw refusal;
        }
        synchronized (this) {
            use(next);
            save(DIRECTORY, json, actor);
        }
    }

    public ObjectNode webhook() {
        return described(webhook.map(WebhookSender::toJson));
    }

    synchronized void setWebhook(Optional<JsonNode> json, Actor actor) {
        Optional<WebhookSender> next = json.map(WebhookSender::new);
        webhook.ifPresent(WebhookSender::close);
        webhook = next;
        save(WEBHOOK, json, actor);
    }

    public void announce(AccessRequest request) {
        // Chat services show "text" and read markup in it, so the user's own words stay out of it.
        String text = request.isPending()
                ? request.user + " asks for " + request.service + ". Approve or decline it in the portal."
                : request.user + "'s request for " + request.service + " is " + request.state + ".";
        String event = request.isPending() ? "requested" : request.state.toString();
        webhook.ifPresent(hook ->
                hook.send(Json.object().put("event", event).put("text", text).set("request", request.toJson())));
    }

    /** The operator's certificate or else one for the host, which is kept so that users need accept it only once. */
    public synchronized ServerCertificate certificateFor(String host, long now) {
        if (supplied.isEmpty()
                && generated
                        .filter(old -> old.covers(host) && !old.expiresSoon(now))
                        .isEmpty()) {
            generated = Optional.of(ServerCertificate.generate(host, now));
            records.put(GENERATED, generated.get().toStored());
        }
        return supplied.or(() -> generated).orElseThrow();
    }

    public ObjectNode certificate() {
        return supplied.or(() -> generated)
                .map(ServerCertificate::toJson)
                .orElseGet(Json::object)
                .put("generated", supplied.isEmpty());
    }

    synchronized void setCertificate(Optional<JsonNode> json, Actor actor, long now) {
        Optional<ServerCertificate> next = json.map(ServerCertificate::read);
        next.ifPresent(certificate -> {
            if (certificate.expires() <= now) {
                throw Problem.invalid("certificate", "it expired at " + Json.time(certificate.expires()));
            }
            certificate.sslContext(); // refuses a chain that could not be served
        });
        supplied = next;
        save(CERTIFICATE, next.map(ServerCertificate::toStored), actor);
    }

    List<String> warnings(Optional<String> host, long now) {
        return Stream.of(
                        directory.flatMap(LdapDirectory::failure).map(why -> "the directory does not answer: " + why),
                        webhook.flatMap(WebhookSender::failure).map(why -> "the webhook missed a message: " + why),
                        Optional.of("the certificate is self-signed, so browsers warn of it")
                                .filter(any -> supplied.isEmpty()),
                        supplied.filter(each -> each.expiresSoon(now))
                                .map(each -> "the certificate expires at " + Json.time(each.expires())),
                        supplied.flatMap(each -> host.filter(name -> !each.covers(name)))
                                .map(name -> "the certificate is not for " + name))
                .flatMap(Optional::stream)
                .collect(Collectors.toList());
    }

    @Override
    public void close() {
        directory.ifPresent(LdapDirectory::close);
        webhook.ifPresent(WebhookSender::close);
    }

    private void use(Optional<LdapDirectory> next) {
        Optional<LdapDirectory> old = directory;
        directory = next;
        users.useRemote(next.map(UserDirectory.class::cast));
        old.ifPresent(LdapDirectory::close);
    }

    private void save(String key, Optional<JsonNode> json, Actor actor) {
        json.ifPresentOrElse(value -> records.put(key, value), () -> records.remove(key));
        audit.record(AuditEvent.change(
                "portal-" + key, actor, (json.isPresent() ? "set" : "removed") + " the portal's " + key));
        records.flush();
    }

    private static ObjectNode described(Optional<ObjectNode> setting) {
        return Json.object().put("configured", setting.isPresent()).setAll(setting.orElseGet(Json::object));
    }
}
