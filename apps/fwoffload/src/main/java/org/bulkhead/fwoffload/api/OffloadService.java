package org.bulkhead.fwoffload.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.bulkhead.northbound.api.Actor;
import org.bulkhead.northbound.api.AgentTokens;
import org.bulkhead.northbound.api.Input;

/** What REST and the shell can ask of fwoffload. Answers are the REST API's JSON; a refusal is a {@code Problem}. */
public interface OffloadService {
    JsonNode status();

    JsonNode firewalls(Map<String, String> query);

    /** Gives the firewall no new device, and moves each of its own once that is idle or, if forced, now. */
    JsonNode drain(String firewall, boolean force, Actor actor);

    JsonNode undrain(String firewall, Actor actor);

    JsonNode devices(Map<String, String> query);

    /** The connections that are on a bypass, in the order of their claim to it. */
    JsonNode offloads(Map<String, String> query);

    /** The open connections, those with the most bytes first. */
    JsonNode connections(Map<String, String> query);

    /** The connections that ended, newest first. */
    JsonNode records(Map<String, String> query);

    JsonNode tables(Map<String, String> query);

    JsonNode model();

    /** Takes {@code {"policy": …}}, and sets the component property of that name. */
    JsonNode choosePolicy(Input choice, Actor actor);

    JsonNode request(Input connection, Actor actor);

    JsonNode veto(Input connection, Actor actor);

    JsonNode vetoes(Map<String, String> query);

    AgentTokens agents();

    /** Takes the report of the firewall that has the agent's name. */
    JsonNode report(Input report, Actor agent);
}
