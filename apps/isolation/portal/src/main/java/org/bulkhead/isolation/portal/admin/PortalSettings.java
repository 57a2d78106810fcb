package org.bulkhead.isolation.portal.admin;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lombok.Getter;
import org.bulkhead.isolation.api.policy.Policy;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.api.CertificateSettings;
import org.bulkhead.isolation.portal.api.CertificateSettings.CertificateInfo;
import org.bulkhead.isolation.portal.api.DirectorySettings;
import org.bulkhead.isolation.portal.api.DirectorySettings.DirectoryInfo;
import org.bulkhead.isolation.portal.api.SsoInfo;
import org.bulkhead.isolation.portal.api.WebhookSettings;
import org.bulkhead.isolation.portal.api.WebhookSettings.WebhookInfo;
import org.bulkhead.isolation.portal.ldap.LdapDirectory;
import org.bulkhead.isolation.portal.ldap.LdapSettings;
import org.bulkhead.isolation.portal.tls.ServerCertificate;
import org.bulkhead.isolation.portal.user.UserDirectory;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AuditEvent;
import org.bulkhead.northbound.api.AuditLog;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.northbound.api.WebhookSender;
import org.bulkhead.oidc.api.OidcClient;
import org.bulkhead.oidc.api.OidcSettings;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.RecordStore;

/**
 * The directory, the OpenID provider, the certificate and the webhook. Each has a secret, so they are kept in storage and not in ONOS's
 * configuration, which any viewer can read.
 */
public final class PortalSettings implements AutoCloseable {
    private static final String DIRECTORY = "directory";
    private static final String CERTIFICATE = "certificate";
    private static final String GENERATED = "generated-certificate";
    private static final String WEBHOOK = "webhook";
    private static final String SSO = "sso";

    private final RecordStore records;
    private final UserLookup users;
    private final AuditLog audit;
    private volatile Optional<LdapDirectory> directory = Optional.empty();
    private volatile Optional<WebhookSender> webhook;

    @Getter
    private volatile Optional<OidcClient> provider;

    private volatile Optional<ServerCertificate> supplied;
    private volatile Optional<ServerCertificate> generated;

    public PortalSettings(RecordStore store, UserLookup users, AuditLog audit) {
        this.records = store;
        this.users = users;
        this.audit = audit;
        // Earlier releases stored a request as it was sent, so a setting is read back as leniently as a request.
        Map<String, JsonNode> stored = store.load(JsonNode.class);
        use(read(stored.get(DIRECTORY), DirectorySettings.class)
                .map(LdapSettings::new)
                .map(LdapDirectory::new));
        webhook = read(stored.get(WEBHOOK), WebhookSettings.class).map(PortalSettings::sender);
        provider = read(stored.get(SSO), OidcSettings.class).map(OidcClient::new);
        supplied = read(stored.get(CERTIFICATE), CertificateSettings.class).map(ServerCertificate::read);
        generated = read(stored.get(GENERATED), CertificateSettings.class).map(ServerCertificate::read);
    }

    /** Where the policy says that devices find the portal. */
    public static Optional<URI> url(Policy policy) {
        return policy.portal.filter(url -> url.getScheme().equalsIgnoreCase("https"));
    }

    DirectoryInfo directory() {
        Optional<DirectorySettings> shown = directory.map(each -> each.settings.withoutPassword());
        return new DirectoryInfo(shown.isPresent(), shown.orElse(null));
    }

    /** Takes settings only once they have been seen to work. */
    void setDirectory(Optional<DirectorySettings> setting, Actor actor) {
        Optional<LdapDirectory> next = setting.map(LdapSettings::new).map(LdapDirectory::new);
        try {
            next.ifPresent(LdapDirectory::verify);
        } catch (ApiException refusal) {
            next.ifPresent(LdapDirectory::close);
            throw refusal;
        }
        synchronized (this) {
            use(next);
            save(DIRECTORY, setting, actor);
        }
    }

    SsoInfo sso() {
        Optional<OidcSettings> shown = provider.map(client -> client.settings.withoutSecret());
        return new SsoInfo(shown.isPresent(), shown.orElse(null));
    }

    /** Takes settings only once they have been seen to work. */
    void setSso(Optional<OidcSettings> setting, Actor actor) {
        Optional<OidcClient> next = setting.map(OidcClient::new);
        next.ifPresent(OidcClient::verify);
        synchronized (this) {
            provider = next;
            save(SSO, setting, actor);
        }
    }

    WebhookInfo webhook() {
        return webhook.map(hook -> Json.decode(hook.toJson().put("configured", true), WebhookInfo.class))
                .orElse(new WebhookInfo(false, Optional.empty(), Optional.empty()));
    }

    synchronized void setWebhook(Optional<WebhookSettings> setting, Actor actor) {
        Optional<WebhookSender> next = setting.map(PortalSettings::sender);
        webhook.ifPresent(WebhookSender::close);
        webhook = next;
        save(WEBHOOK, setting, actor);
    }

    public void announce(AccessRequest request) {
        // Chat services show "text" and read markup in it, so the user's own words stay out of it.
        String text = request.isPending()
                ? request.user + " asks for " + request.service
                        + (request.needsOperator
                                ? ". Only an operator can decide it, in the console."
                                : ". Approve or decline it in the portal.")
                : request.user + "'s request for " + request.service + " is " + request.state + ".";
        String event = request.isPending() ? "requested" : request.state.toString();
        webhook.ifPresent(hook -> hook.send(ImmutableMap.of("event", event, "text", text, "request", request)));
    }

    /** The operator's certificate or else one for the host, which is kept so that users need accept it only once. */
    public synchronized ServerCertificate certificateFor(String host, long now) {
        if (supplied.isEmpty()
                && generated
                        .filter(old -> old.covers(host) && !old.expiresSoon(now))
                        .isEmpty()) {
            generated = Optional.of(ServerCertificate.generate(host, now));
            records.put(GENERATED, generated.get().toPem());
        }
        return supplied.or(() -> generated).orElseThrow();
    }

    CertificateInfo certificate() {
        return supplied.map(own -> own.info(false))
                .or(() -> generated.map(own -> own.info(true)))
                .orElse(new CertificateInfo(null, null, null, null, null, true));
    }

    synchronized void setCertificate(Optional<CertificateSettings> setting, Actor actor, long now) {
        Optional<ServerCertificate> next = setting.map(ServerCertificate::read);
        next.ifPresent(certificate -> {
            if (certificate.expires() <= now) {
                throw ApiException.invalid("certificate", "it expired at " + Json.time(certificate.expires()));
            }
            certificate.sslContext(); // refuses a chain that could not be served
        });
        supplied = next;
        save(CERTIFICATE, next.map(ServerCertificate::toPem), actor);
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

    private void save(String key, Optional<?> setting, Actor actor) {
        setting.ifPresentOrElse(value -> records.put(key, value), () -> records.remove(key));
        audit.record(AuditEvent.change(
                "portal-" + key, actor, (setting.isPresent() ? "set" : "removed") + " the portal's " + key));
        records.flush();
    }

    private static <T> Optional<T> read(JsonNode stored, Class<T> type) {
        return Optional.ofNullable(stored)
                .map(document -> UserInput.of(document).as(type));
    }

    private static WebhookSender sender(WebhookSettings settings) {
        return new WebhookSender(Json.tree(settings));
    }
}
