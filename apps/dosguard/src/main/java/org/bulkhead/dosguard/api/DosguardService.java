package org.bulkhead.dosguard.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.bulkhead.northbound.api.Actor;

/** What REST and the shell can ask of dosguard. Answers are the REST API's JSON; a refusal is a {@code Problem}. */
public interface DosguardService {
    JsonNode status();

    /** The senders' counts against their thresholds, highest load first. */
    JsonNode senders(Map<String, String> query);

    /** The incidents that are still going on, newest first. */
    JsonNode mitigations(Map<String, String> query);

    JsonNode incidents(Map<String, String> query);

    JsonNode incident(String id);

    /** Ends a mitigation, and gives its incident. */
    JsonNode lift(String id, Actor actor);

    JsonNode limits();

    JsonNode replaceLimits(JsonNode document, Actor actor);

    JsonNode webhook();

    /** Takes {@code {"url", "secret"}}, or null for no webhook. */
    JsonNode setWebhook(JsonNode target, Actor actor);
}
