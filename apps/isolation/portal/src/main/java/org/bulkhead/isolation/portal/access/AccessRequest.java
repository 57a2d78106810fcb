package org.bulkhead.isolation.portal.access;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import org.bulkhead.isolation.api.Grant;
import org.bulkhead.northbound.api.Input;
import org.bulkhead.runtime.api.Json;

/** A user asks for a service that needs approval, for one device and a stated time. */
public final class AccessRequest {
    public enum State {
        PENDING,
        APPROVED,
        DECLINED,
        /** By the requester, or by their signing out. */
        WITHDRAWN,
        /** Nobody answered in time, or it can no longer be granted. */
        LAPSED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public final String id;
    public final String user;
    public final String binding;
    public final String service;
    public final int seconds;
    public final State state;
    public final long created;
    /** When it got its state. */
    public final long changed;
    /** The grant that its approval made or extended. */
    public final Optional<String> grant;

    private final ObjectNode json;

    /** The document is never changed afterwards. */
    AccessRequest(JsonNode stored) {
        json = (ObjectNode) stored;
        Input input = Input.of(json);
        id = input.field("id").text();
        user = input.field("user").text();
        binding = input.field("binding").text();
        service = input.field("service").text();
        seconds = json.get("seconds").asInt();
        state = input.field("state").oneOf(State.class);
        created = input.field("created").time();
        changed = input.field("changed").time();
        grant = input.field("grant").optional(Input::text);
    }

    static AccessRequest pending(SignedInUser caller, String service, int seconds, String reason, long now) {
        return new AccessRequest(Json.object()
                .put("id", UUID.randomUUID().toString())
                .put("user", caller.user.name)
                .put("displayName", caller.user.label())
                .put("binding", caller.session.binding)
                .put("address", caller.address.toString())
                .put("service", service)
                .put("seconds", seconds)
                .put("reason", reason)
                .put("state", State.PENDING.toString())
                .put("created", Json.time(now))
                .put("changed", Json.time(now)));
    }

    AccessRequest closed(State outcome, String by, String comment, long now) {
        return new AccessRequest(toJson().put("state", outcome.toString())
                .put("closedBy", by)
                .put("comment", comment)
                .put("changed", Json.time(now)));
    }

    AccessRequest withGrant(Grant made) {
        return new AccessRequest(toJson().put("grant", made.id));
    }

    public boolean isPending() {
        return state == State.PENDING;
    }

    public ObjectNode toJson() {
        return json.deepCopy();
    }
}
