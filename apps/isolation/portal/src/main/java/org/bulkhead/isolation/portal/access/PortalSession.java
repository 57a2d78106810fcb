package org.bulkhead.isolation.portal.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;

/** A user signed in on one device. Its id is a hash of the cookie, so what is stored signs nobody in. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class PortalSession {
    public final String id;
    public final String user;
    public final String binding;
    /** Such as "Firefox on Linux", by the browser's own account. It only helps a user tell devices apart. */
    public final String browser;

    public final long created;
    public final long lastSeen;

    PortalSession seenAt(long now) {
        return new PortalSession(id, user, binding, browser, created, now);
    }

    /** Without the id. */
    public ObjectNode toJson() {
        return Json.object()
                .put("user", user)
                .put("binding", binding)
                .put("browser", browser)
                .put("created", Json.time(created))
                .put("lastSeen", Json.time(lastSeen));
    }

    JsonNode toStored() {
        return toJson().put("id", id);
    }

    static PortalSession fromStored(JsonNode json) {
        Input input = Input.of(json);
        return new PortalSession(
                input.field("id").text(),
                input.field("user").text(),
                input.field("binding").text(),
                input.field("browser").text(),
                input.field("created").time(),
                input.field("lastSeen").time());
    }
}
