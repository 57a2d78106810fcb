package org.bulkhead.isolation.portal.api;

import java.util.List;
import java.util.Optional;
import org.bulkhead.isolation.portal.api.CertificateSettings.CertificateInfo;
import org.bulkhead.isolation.portal.api.DirectorySettings.DirectoryInfo;
import org.bulkhead.isolation.portal.api.WebhookSettings.WebhookInfo;
import org.bulkhead.northbound.api.Actor;
import org.onosproject.event.ListenerService;

/** What an operator can do with the portal. Only the leader has it. A refusal is a {@code Problem}. */
public interface PortalService extends ListenerService<PortalEvent, PortalListener> {
    PortalStatus status();

    AccountService accounts();

    /** Looks a user up as signing in would, which may ask the directory. */
    UserInfo user(String name);

    /** Newest first. */
    List<SessionInfo> sessions();

    /** Ends a user's sessions, grants and open requests on all their devices. */
    SignOutResult signOut(String name, Actor actor);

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

    CertificateInfo certificate();

    /** Without one, the portal generates its own. */
    CertificateInfo setCertificate(Optional<CertificateSettings> settings, Actor actor);

    WebhookInfo webhook();

    WebhookInfo setWebhook(Optional<WebhookSettings> settings, Actor actor);
}
