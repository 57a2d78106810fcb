package org.bulkhead.isolation.portal.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bulkhead.isolation.portal.api.CertificateSettings.CertificateInfo;
import org.bulkhead.isolation.portal.api.DirectorySettings.DirectoryInfo;
import org.bulkhead.isolation.portal.api.WebhookSettings.WebhookInfo;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.oidc.api.OidcSettings;
import org.onosproject.event.ListenerService;

/** What an operator can do with the portal. Only the leader has it. A refusal is an {@code ApiException}. */
public interface PortalService extends ListenerService<PortalEvent, PortalListener> {
    PortalStatus status();

    AccountService accounts();

    /** The vouchers, and the guests who have or ask for access. Newest first. */
    List<GuestInfo> guests();

    GuestInfo.Vouchers issueVouchers(VoucherRequest request, Actor actor);

    /** Voids a voucher or a request, and ends its guest's access. */
    GuestInfo endGuest(String id, Actor actor);

    /** Looks a user up as signing in would, which may ask the directory. */
    UserInfo user(String name);

    /** Newest first. */
    List<SessionInfo> sessions();

    /** Ends a user's sessions, grants and open requests on all their devices. */
    SignOutResult signOut(String name, Actor actor);

    /** For a user who has lost their authenticator. It signs them out. */
    void resetSecondFactor(String name, Actor actor);

    /**
     * Takes all the devices that RADIUS vouches for now. Those that are new get their standing services, and those that are missing are signed out. Call it after each change, and about once a second while there are any. Returns, by id, why some are refused or have been ended here.
     */
    Map<String, String> setNetworkLogins(List<NetworkLogin> logins);

    /** Lets throttled users and devices try again at once. */
    void unlock(Actor actor);

    /** Newest first. */
    List<AccessRequest> requests();

    /** The comment, which may be null, is shown to the requester. */
    AccessRequest decline(String id, String comment, Actor actor);

    /** For any pending request but the operator's own. */
    AccessRequest approve(String id, String comment, Actor actor);

    DirectoryInfo directory();

    /** Refuses settings that do not work. Removing the directory ends its users' grants. */
    DirectoryInfo setDirectory(Optional<DirectorySettings> settings, Actor actor);

    SsoInfo sso();

    /** Refuses settings that do not work. Removing or replacing the provider signs its users out. */
    SsoInfo setSso(Optional<OidcSettings> settings, Actor actor);

    CertificateInfo certificate();

    /** Without one, the portal generates its own. */
    CertificateInfo setCertificate(Optional<CertificateSettings> settings, Actor actor);

    WebhookInfo webhook();

    WebhookInfo setWebhook(Optional<WebhookSettings> settings, Actor actor);
}
