package org.bulkhead.isolation.portal.user;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;

/** A user whose password the portal itself keeps. */
@RequiredArgsConstructor(access = AccessLevel.PACKAGE)
public final class Account {
    public final PortalUser user;
    public final boolean disabled;
    final String hash;

    /** Without the hash. */
    public ObjectNode toJson() {
        return user.toJson().put("disabled", disabled);
    }

    JsonNode toStored() {
        return toJson().put("hash", hash);
    }

    static Account fromStored(JsonNode json) {
        List<String> groups = new ArrayList<>();
        json.get("groups").forEach(group -> groups.add(group.asText()));
        PortalUser user = new PortalUser(json.get("name").asText(), json.get("displayName").asText(), groups);
        return new Account(
                user, json.get("disabled").asBoolean(), json.get("hash").asText());
    }
}
