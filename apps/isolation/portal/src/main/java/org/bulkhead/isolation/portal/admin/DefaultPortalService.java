package org.bulkhead.isolation.portal.admin;

import com.google.common.net.HostAndPort;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import lombok.RequiredArgsConstructor;
import org.bulkhead.isolation.api.IsolationService;
import org.bulkhead.isolation.portal.access.AccessRequestService;
import org.bulkhead.isolation.portal.access.AccessRequestStore;
import org.bulkhead.isolation.portal.access.Authenticator;
import org.bulkhead.isolation.portal.access.Guests;
import org.bulkhead.isolation.portal.access.NetworkLogins;
import org.bulkhead.isolation.portal.access.PortalSession;
import org.bulkhead.isolation.portal.access.SecondFactors;
import org.bulkhead.isolation.portal.access.SessionStore;
import org.bulkhead.isolation.portal.access.SingleSignOn;
import org.bulkhead.isolation.portal.api.AccessRequest;
import org.bulkhead.isolation.portal.api.AccountService;
import org.bulkhead.isolation.portal.api.CertificateSettings;
import org.bulkhead.isolation.portal.api.CertificateSettings.CertificateInfo;
import org.bulkhead.isolation.portal.api.DirectorySettings;
import org.bulkhead.isolation.portal.api.DirectorySettings.DirectoryInfo;
import org.bulkhead.isolation.portal.api.GuestInfo;
import org.bulkhead.isolation.portal.api.NetworkLogin;
import org.bulkhead.isolation.portal.api.PortalEvent;
import org.bulkhead.isolation.portal.api.PortalListener;
import org.bulkhead.isolation.portal.api.PortalProperties;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.isolation.portal.api.PortalStatus;
import org.bulkhead.isolation.portal.api.SessionInfo;
import org.bulkhead.isolation.portal.api.SignOutResult;
import org.bulkhead.isolation.portal.api.SsoInfo;
import org.bulkhead.isolation.portal.api.UserInfo;
import org.bulkhead.isolation.portal.api.VoucherRequest;
import org.bulkhead.isolation.portal.api.WebhookSettings;
import org.bulkhead.isolation.portal.api.WebhookSettings.WebhookInfo;
import org.bulkhead.isolation.portal.user.PortalUser;
import org.bulkhead.isolation.portal.user.UserLookup;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.oidc.api.OidcSettings;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.EventPublisher;
import org.bulkhead.runtime.api.SafeText;

/** The operator's service, for REST, the shell and other apps. */
@RequiredArgsConstructor
public final class DefaultPortalService implements PortalService {
    private final IsolationService isolation;
    private final AccountService accounts;
    private final UserLookup users;
    private final SessionStore sessions;
    private final AccessRequestStore requests;
    private final Authenticator authenticator;
    private final AccessRequestService access;
    private final SecondFactors secondFactors;
    private final SingleSignOn sso;
    private final NetworkLogins networkLogins;
    private final Guests guests;
    private final PortalSettings settings;
    private final PortalServerControl server;
    private final Supplier<PortalProperties> properties;
    private final EventPublisher<PortalEvent, PortalListener> events;
    private final LongSupplier clock;

    @Override
    public PortalStatus status() {
        Optional<URI> url = PortalSettings.url(isolation.policy());
        List<String> warnings = new ArrayList<>(server.failures());
        if (url.isEmpty()) {
            warnings.add("the policy has no https URL in its field portal, so new devices are not sent here");
        }
        if (users.localCount() == 0
                && !settings.directory().configured
                && settings.provider().isEmpty()) {
            warnings.add("nobody can sign in: add accounts or a directory");
        }
        sso.failure().ifPresent(warnings::add);
        warnings.addAll(settings.warnings(host(), clock.getAsLong()));
        List<AccessRequest> pending = requests.matching(AccessRequest::isPending);
        if (pending.stream().anyMatch(request -> request.needsOperator)) {
            warnings.add("a request waits that only an operator can decide; isolation:requests lists it");
        }
        return new PortalStatus(
                url.map(URI::toString),
                server.ports(),
                properties.get(),
                users.localCount(),
                sessions.all().count(),
                pending.size(),
                accounts.importProgress(),
                warnings);
    }

    @Override
    public AccountService accounts() {
        return accounts;
    }

    @Override
    public List<GuestInfo> guests() {
        return guests.list();
    }

    @Override
    public GuestInfo.Vouchers issueVouchers(VoucherRequest request, Actor actor) {
        return guests.issue(request, actor);
    }

    @Override
    public GuestInfo endGuest(String id, Actor actor) {
        return guests.end(id, actor);
    }

    @Override
    public UserInfo user(String name) {
        PortalUser user = PortalUser.canonical(name)
                .flatMap(users::lookUp)
                .orElseThrow(() -> ApiException.notFound("name: no user " + SafeText.quoted(name) + " can sign in"));
        return new UserInfo(user.name, user.displayName, user.groups, users.isLocal(user.name) ? "local" : "directory");
    }

    @Override
    public List<SessionInfo> sessions() {
        return sessions.all()
                .sorted(Comparator.comparingLong(session -> -session.created))
                .map(PortalSession::info)
                .collect(Collectors.toList());
    }

    @Override
    public SignOutResult signOut(String name, Actor actor) {
        String user = PortalUser.name(UserInput.named("name", name));
        return new SignOutResult(user, access.signOut(user, any -> true, actor, clock.getAsLong()));
    }

    @Override
    public void resetSecondFactor(String name, Actor actor) {
        String user = PortalUser.name(UserInput.named("name", name));
        if (!secondFactors.remove(user, actor)) {
            throw ApiException.notFound("name: " + SafeText.quoted(user) + " has no authenticator");
        }
        signOut(user, actor);
    }

    @Override
    public Map<String, String> setNetworkLogins(List<NetworkLogin> logins) {
        return networkLogins.set(logins, clock.getAsLong());
    }

    @Override
    public void unlock(Actor actor) {
        authenticator.unlock(actor);
    }

    @Override
    public List<AccessRequest> requests() {
        return requests.matching(any -> true);
    }

    @Override
    public AccessRequest decline(String id, String comment, Actor actor) {
        return access.decline(id, UserInput.named("comment", comment), actor, clock.getAsLong());
    }

    @Override
    public AccessRequest approve(String id, String comment, Actor actor) {
        return access.approve(id, UserInput.named("comment", comment), actor, clock.getAsLong());
    }

    @Override
    public DirectoryInfo directory() {
        return settings.directory();
    }

    @Override
    public DirectoryInfo setDirectory(Optional<DirectorySettings> next, Actor actor) {
        settings.setDirectory(next, actor);
        recheckUsers();
        return directory();
    }

    @Override
    public SsoInfo sso() {
        return settings.sso();
    }

    @Override
    public SsoInfo setSso(Optional<OidcSettings> next, Actor actor) {
        settings.setSso(next, actor);
        sso.recheck(clock.getAsLong());
        return sso();
    }

    @Override
    public CertificateInfo certificate() {
        return settings.certificate();
    }

    @Override
    public CertificateInfo setCertificate(Optional<CertificateSettings> next, Actor actor) {
        settings.setCertificate(next, actor, clock.getAsLong());
        presentCertificate();
        return certificate();
    }

    @Override
    public WebhookInfo webhook() {
        return settings.webhook();
    }

    @Override
    public WebhookInfo setWebhook(Optional<WebhookSettings> next, Actor actor) {
        settings.setWebhook(next, actor);
        return webhook();
    }

    @Override
    public void addListener(PortalListener listener) {
        events.addListener(listener);
    }

    @Override
    public void removeListener(PortalListener listener) {
        events.removeListener(listener);
    }

    /** Asks the directory about every active user, and ends the access that its answers no longer support. */
    public void recheckUsers() {
        users.recheck(access.activeUsers(), clock.getAsLong());
        access.review(clock.getAsLong());
    }

    /** Gives the server the certificate that is due now. */
    public synchronized void presentCertificate() {
        server.present(settings.certificateFor(host().orElse("localhost"), clock.getAsLong()));
    }

    private Optional<String> host() {
        return PortalSettings.url(isolation.policy())
                .map(url -> HostAndPort.fromString(url.getHost()).getHost());
    }
}
